<p:cSld><p:spTree>
<p:nvGrpSpPr><p:cNvPr id="1" name=""/><p:cNvGrpSpPr/><p:nvPr/></p:nvGrpSpPr><p:grpSpPr/>
<p:sp><p:nvSpPr><p:cNvPr id="2" name="Shape 2"/><p:cNvSpPr/><p:nvPr/></p:nvSpPr>
  <p:spPr><a:xfrm><a:off x="500000" y="500000"/><a:ext cx="3000000" cy="1500000"/></a:xfrm>
    <a:prstGeom prst="star5"/>
    <a:gradFill><a:gsLst><a:gs pos="0"><a:schemeClr val="accent1"><a:lumMod val="60000"/></a:schemeClr></a:gs>
      <a:gs pos="100000"><a:hslClr hue="600000" sat="50000" lum="50000"/></a:gs></a:gsLst><a:path path="circle"><a:fillToRect l="50000"/></a:path></a:gradFill>
    <a:ln w="25400"><a:pattFill prst="cross"/><a:custDash><a:ds d="300000" sp="100000"/></a:custDash><a:miter lim="800000"/></a:ln>
    <a:effectLst><a:glow rad="63500"><a:prstClr val="red"/></a:glow><a:outerShdw blurRad="50800" dist="38100" dir="2700000" sx="90000"><a:prstClr val="black"/></a:outerShdw>
      <a:reflection stA="50000" endPos="35000" dist="9000" sy="-100000"/><a:softEdge rad="12700"/></a:effectLst>
    <a:scene3d><a:camera prst="perspectiveFront" fov="2700000"><a:rot lat="900000" lon="1200000" rev="0"/></a:camera><a:lightRig rig="threePt" dir="t"/></a:scene3d>
    <a:sp3d extrusionH="76200"><a:bevelT w="38100" h="38100"/></a:sp3d>
  </p:spPr>
  <p:txBody><a:bodyPr><a:prstTxWarp prst="textArchUp"/></a:bodyPr><a:p><a:r><a:t>Bent</a:t></a:r></a:p></p:txBody>
</p:sp>
<p:sp><p:nvSpPr><p:cNvPr id="3" name="Shape 3"/><p:cNvSpPr/><p:nvPr/></p:nvSpPr>
  <p:spPr><a:xfrm><a:off x="5000000" y="500000"/><a:ext cx="3000000" cy="1500000"/></a:xfrm>
    <a:prstGeom prst="rect"/><a:blipFill><a:blip r:embed="image"><a:alphaModFix amt="80000"/></a:blip><a:tile tx="0" ty="0" sx="900000" sy="900000" flip="xy"/></a:blipFill>
  </p:spPr>
  <p:txBody><a:bodyPr numCol="2" spcCol="90000" lIns="9000" vert="horz"><a:normAutofit/></a:bodyPr>
    <a:p><a:pPr marL="300000" indent="-200000" algn="just"><a:lnSpc><a:spcPct val="90000"/></a:lnSpc><a:buAutoNum type="romanLcPeriod" startAt="3"/>
      <a:tabLst><a:tab pos="900000" algn="dec"/></a:tabLst></a:pPr>
      <a:r><a:rPr sz="1800" u="wavy" spc="100" baseline="30000" cap="small"/><a:t>One&#9;1.5 שלום 你好</a:t></a:r><a:fld type="slidenum"><a:t>1</a:t></a:fld></a:p>
    <a:p><a14:m xmlns:a14="http://schemas.microsoft.com/office/drawing/2010/main"><m:oMath xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math">
      <m:nary><m:naryPr><m:chr m:val="∑"/></m:naryPr><m:sub><m:r><m:t>i</m:t></m:r></m:sub><m:e>
        <m:f><m:num><m:r><m:t>a+1</m:t></m:r></m:num><m:den><m:rad><m:deg/><m:e><m:r><m:t>b</m:t></m:r></m:e></m:rad></m:den></m:f></m:e></m:nary>
      <m:d><m:e><m:m><m:mr><m:e><m:r><m:t>1</m:t></m:r></m:e><m:e><m:r><m:t>x</m:t></m:r></m:e></m:mr></m:m></m:e></m:d>
    </m:oMath></a14:m></a:p></p:txBody>
</p:sp>
<p:graphicFrame><p:nvGraphicFramePr><p:cNvPr id="4" name="Chart"/><p:cNvGraphicFramePr/><p:nvPr/></p:nvGraphicFramePr>
  <p:xfrm><a:off x="0" y="2500000"/><a:ext cx="6000000" cy="4000000"/></p:xfrm>
  <a:graphic><a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/chart">
    <c:chart xmlns:c="http://schemas.openxmlformats.org/drawingml/2006/chart" r:id="chart"/></a:graphicData></a:graphic>
</p:graphicFrame>
</p:spTree></p:cSld>
<p:transition spd="med"><p:wheel spokes="3"/></p:transition>
<p:timing><p:tnLst><p:par><p:cTn id="1" dur="indefinite" nodeType="tmRoot"><p:childTnLst>
<p:seq><p:cTn id="2" dur="indefinite" nodeType="mainSeq"><p:childTnLst><p:par><p:cTn id="3" fill="hold"><p:childTnLst>
<p:par><p:cTn id="4" fill="hold"><p:childTnLst><p:par><p:cTn id="5" fill="hold" nodeType="withEffect">
<p:iterate type="wd"><p:tmPct val="10000"/></p:iterate><p:childTnLst>
<p:animEffect transition="in" filter="wipe(left)">
  <p:cBhvr><p:cTn id="6" dur="5000"/><p:tgtEl><p:spTgt spid="3"><p:txEl><p:pRg st="0" end="0"/></p:txEl></p:spTgt></p:tgtEl></p:cBhvr>
</p:animEffect>
<p:animEffect transition="in" filter="fade">
  <p:cBhvr><p:cTn id="7" dur="5000"/><p:tgtEl><p:spTgt spid="4"><p:graphicEl><a:chart seriesIdx="0" categoryIdx="-4" bldStep="series"/></p:graphicEl></p:spTgt></p:tgtEl></p:cBhvr>
</p:animEffect>
</p:childTnLst></p:cTn></p:par></p:childTnLst></p:cTn></p:par>
</p:childTnLst></p:cTn></p:par></p:childTnLst></p:cTn></p:seq></p:childTnLst></p:cTn></p:par></p:tnLst></p:timing>
