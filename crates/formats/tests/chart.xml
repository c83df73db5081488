<c:chartSpace xmlns:c="http://schemas.openxmlformats.org/drawingml/2006/chart" xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main">
<c:chart>
  <c:title><c:tx><c:rich><a:bodyPr/><a:p><a:r><a:t>Visitors</a:t></a:r></a:p></c:rich></c:tx></c:title>
  <c:plotArea>
    <c:barChart>
      <c:barDir val="col"/><c:grouping val="clustered"/>
      <c:ser>
        <c:idx val="0"/><c:order val="0"/><c:tx><c:v>Adults</c:v></c:tx>
        <c:dPt><c:idx val="2"/><c:spPr><a:solidFill><a:srgbClr val="FF0000"/></a:solidFill></c:spPr></c:dPt>
        <c:dLbls><c:dLbl><c:idx val="0"/><c:delete/></c:dLbl><c:dLblPos val="inEnd"/><c:showVal val="1"/></c:dLbls>
        <c:cat><c:strLit><c:ptCount val="3"/><c:pt idx="0"><c:v>May</c:v></c:pt><c:pt idx="2"><c:v>July</c:v></c:pt></c:strLit></c:cat>
        <c:val><c:numRef><c:f>Sheet1!$B$2:$B$4</c:f><c:numCache><c:formatCode>0.0</c:formatCode><c:ptCount val="3"/>
          <c:pt idx="0"><c:v>4</c:v></c:pt><c:pt idx="2"><c:v>-2.5</c:v></c:pt></c:numCache></c:numRef></c:val>
      </c:ser>
      <c:ser>
        <c:idx val="1"/><c:order val="1"/><c:tx><c:v>Children &amp; pets</c:v></c:tx>
        <c:val><c:numLit><c:ptCount val="3"/><c:pt idx="1"><c:v>3</c:v></c:pt></c:numLit></c:val>
      </c:ser>
      <c:gapWidth val="80"/><c:axId val="1"/><c:axId val="2"/>
    </c:barChart>
    <c:lineChart>
      <c:grouping val="standard"/>
      <c:ser>
        <c:idx val="2"/><c:order val="2"/><c:marker><c:symbol val="circle"/></c:marker>
        <c:val><c:numLit><c:ptCount val="3"/><c:pt idx="0"><c:v>10</c:v></c:pt><c:pt idx="1"><c:v>9E2</c:v></c:pt></c:numLit></c:val>
      </c:ser>
      <c:axId val="3"/><c:axId val="4"/>
    </c:lineChart>
    <c:catAx><c:axId val="1"/><c:scaling/><c:axPos val="b"/><c:crossAx val="2"/></c:catAx>
    <c:valAx><c:axId val="2"/><c:scaling/><c:axPos val="l"/><c:majorGridlines/><c:crossAx val="1"/></c:valAx>
    <c:catAx><c:axId val="3"/><c:scaling/><c:delete val="1"/><c:axPos val="b"/><c:crossAx val="4"/></c:catAx>
    <c:valAx><c:axId val="4"/><c:scaling><c:logBase val="10"/></c:scaling><c:axPos val="r"/><c:crossAx val="3"/><c:crosses val="max"/></c:valAx>
  </c:plotArea>
  <c:legend><c:legendPos val="b"/></c:legend>
</c:chart>
</c:chartSpace>
