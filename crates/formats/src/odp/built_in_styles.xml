<!-- What Impress shows where a file is silent. The reader matches local names, so no namespaces are needed. -->
<document>
  <styles>
    <style name="" family="root">
      <graphic-properties fill="solid" fill-color="#729fcf" stroke="solid" stroke-color="#3465a4" stroke-width="0cm"
        stroke-linejoin="round" stroke-linecap="butt" marker-start-width="0.2cm" marker-end-width="0.2cm"
        shadow="hidden" shadow-color="#000000" padding="0cm" textarea-vertical-align="top"
        textarea-horizontal-align="justify"/>
      <paragraph-properties text-align="start" margin="0cm" text-indent="0cm" line-height="100%"
        tab-stop-distance="1.25cm" font-independent-line-spacing="false"/>
      <text-properties font-family="Liberation Sans" font-size="18pt" use-window-font-color="true"
        letter-kerning="true"/>
    </style>
    <style name="standard" family="graphic">
      <graphic-properties padding-left="0.25cm" padding-right="0.25cm" padding-top="0.125cm" padding-bottom="0.125cm"
        shadow-color="#808080" shadow-offset-x="0.2cm" shadow-offset-y="0.2cm"/>
      <text-properties font-family="Liberation Sans" font-size="18pt"/>
    </style>
    <style name="text-box" family="root" parent-style-name="standard">
      <graphic-properties fill="none" stroke="none"/>
    </style>
    <style name="title" family="root">
      <graphic-properties fill="none" stroke="none" textarea-vertical-align="middle" auto-grow-height="false"/>
      <paragraph-properties text-align="center"/>
      <text-properties font-family="Liberation Sans" font-size="44pt"/>
    </style>
    <style name="subtitle" family="root" parent-style-name="title">
      <text-properties font-size="32pt"/>
    </style>
    <style name="outline1" family="root">
      <graphic-properties fill="none" stroke="none" auto-grow-height="false"/>
      <paragraph-properties margin-top="0.5cm"/>
      <text-properties font-family="Liberation Sans" font-size="32pt"/>
    </style>
    <style name="cell" family="root">
      <graphic-properties fill="none"/>
      <text-properties font-family="Liberation Sans" font-size="18pt"/>
    </style>
    <style name="default" family="table-cell">
      <graphic-properties fill="solid" fill-color="#ccccff" padding-left="0.25cm" padding-right="0.25cm"
        padding-top="0.13cm" padding-bottom="0.13cm"/>
      <paragraph-properties border="0.03pt solid #ffffff"/>
    </style>
    <!-- table designs -->
  </styles>
</document>
