<draw:page draw:name="Opening" draw:master-page-name="Plain">
  <draw:frame draw:name="Title" presentation:class="title" svg:x="2cm" svg:y="1cm" svg:width="28cm" svg:height="3cm">
    <draw:text-box><text:p>Größe   &amp;
      <text:span text:style-name="Strong">世界</text:span><text:s text:c="2"/>end<text:tab/><text:page-number>9</text:page-number></text:p></draw:text-box>
  </draw:frame>
  <draw:frame draw:name="Points" presentation:class="outline" presentation:style-name="Body" svg:x="2cm" svg:y="5cm" svg:width="12cm" svg:height="8cm">
    <draw:text-box><text:list text:style-name="Steps">
      <text:list-item><text:p>First</text:p><text:list><text:list-item><text:p xml:id="detail">Detail</text:p></text:list-item></text:list></text:list-item>
      <text:list-item><text:p><text:a xlink:href="#Backup">More</text:a></text:p></text:list-item>
    </text:list></draw:text-box>
  </draw:frame>
  <draw:custom-shape draw:name="Turned" xml:id="turned" draw:style-name="Shaded" svg:width="4cm" svg:height="2cm" draw:transform="rotate(1.5707963267949) translate(20cm 10cm)">
    <draw:enhanced-geometry svg:viewBox="0 0 100 100" draw:modifiers="30" draw:enhanced-path="M 0 0 L ?f0 0 100 100 Z N">
      <draw:equation draw:name="f0" draw:formula="$0 * 2"/>
    </draw:enhanced-geometry>
  </draw:custom-shape>
  <draw:g draw:name="Pair">
    <draw:ellipse draw:name="Dot" svg:x="1in" svg:y="72pt" svg:width="10mm" svg:height="1cm"/>
    <draw:connector draw:name="Link" draw:style-name="Shaded" draw:type="line" svg:x1="4cm" svg:y1="3cm" svg:x2="6cm" svg:y2="5cm" draw:end-shape="turned" draw:end-glue-point="2"/>
  </draw:g>
  <draw:frame draw:name="Photo" svg:x="16cm" svg:y="12cm" svg:width="4cm" svg:height="3cm">
    <draw:image><office:binary-data>PICTURE</office:binary-data></draw:image>
  </draw:frame>
  <draw:frame draw:name="Grid" svg:x="22cm" svg:y="12cm" svg:width="9cm" svg:height="4cm">
    <table:table><table:table-column table:number-columns-repeated="3"/>
      <table:table-row><table:table-cell table:number-columns-spanned="2"><text:p>Wide</text:p></table:table-cell><table:covered-table-cell/><table:table-cell/></table:table-row>
      <table:table-row><table:table-cell table:number-columns-repeated="3"><text:p>Same</text:p></table:table-cell></table:table-row>
    </table:table>
  </draw:frame>
  <anim:par presentation:node-type="timing-root"><anim:seq presentation:node-type="main-sequence">
    <anim:par smil:begin="next"><anim:par smil:begin="0s">
      <anim:par smil:begin="0.5s" presentation:node-type="on-click" presentation:preset-class="entrance" presentation:preset-id="ooo-entrance-appear">
        <anim:set smil:begin="0s" smil:dur="0.001s" smil:fill="hold" smil:targetElement="detail" smil:attributeName="visibility" smil:to="visible"/>
      </anim:par>
    </anim:par></anim:par>
  </anim:seq></anim:par>
  <presentation:notes><draw:frame presentation:class="notes"><draw:text-box><text:p>Smile</text:p></draw:text-box></draw:frame></presentation:notes>
</draw:page>
<draw:page draw:name="Backup" draw:style-name="Skipped" draw:master-page-name="Plain"/>
