<p:cSld><p:spTree>
<p:nvGrpSpPr><p:cNvPr id="1" name=""/><p:cNvGrpSpPr/><p:nvPr/></p:nvGrpSpPr><p:grpSpPr/>
<p:sp><p:nvSpPr><p:cNvPr id="2" name="Shape 2"/><p:cNvSpPr/><p:nvPr/></p:nvSpPr>
  <p:spPr><a:xfrm rot="900000" flipH="1"><a:off x="500000" y="500000"/><a:ext cx="3000000" cy="1500000"/></a:xfrm>
    <a:custGeom><a:avLst><a:gd name="adj" fmla="val 25000"/></a:avLst><a:gdLst>
      <a:gd name="g0" fmla="*/ ss adj 100000"/>
      <a:gd name="g1" fmla="+- r 0 g0"/>
      <a:gd name="g2" fmla="pin 0 g0 hd2"/>
      <a:gd name="g3" fmla="at2 w h"/>
      <a:gd name="g4" fmla="sin wd2 g3"/>
      <a:gd name="g5" fmla="cat2 wd2 g4 hd4"/>
      <a:gd name="g6" fmla="?: g5 g1 vc"/>
      <a:gd name="g7" fmla="mod g0 g2 3"/>
    </a:gdLst><a:rect l="g0" t="t" r="g1" b="b"/><a:pathLst>
      <a:path><a:moveTo><a:pt x="l" y="g2"/></a:moveTo><a:arcTo wR="g0" hR="g7" stAng="cd2" swAng="5400000"/>
        <a:lnTo><a:pt x="g6" y="t"/></a:lnTo><a:quadBezTo><a:pt x="r" y="g4"/><a:pt x="g1" y="b"/></a:quadBezTo><a:close/></a:path>
      <a:path w="100" h="50" fill="darken" stroke="0"><a:moveTo><a:pt x="0" y="0"/></a:moveTo>
        <a:cubicBezTo><a:pt x="30" y="60"/><a:pt x="70" y="-10"/><a:pt x="100" y="50"/></a:cubicBezTo></a:path>
    </a:pathLst></a:custGeom><a:solidFill><a:srgbClr val="1B998B"/></a:solidFill>
    <a:ln w="38100" cmpd="dbl"><a:solidFill><a:srgbClr val="1B998B"/></a:solidFill><a:prstDash val="dashDot"/><a:tailEnd type="arrow"/></a:ln>
  </p:spPr>
  <p:txBody><a:bodyPr/><a:p><a:r><a:t>Go</a:t></a:r></a:p></p:txBody>
</p:sp>
<p:sp><p:nvSpPr><p:cNvPr id="3" name="Shape 3"/><p:cNvSpPr/><p:nvPr/></p:nvSpPr>
  <p:spPr><a:xfrm><a:off x="5000000" y="500000"/><a:ext cx="3000000" cy="1500000"/></a:xfrm>
    <a:prstGeom prst="circularArrow"><a:avLst><a:gd name="adj1" fmla="val 12500"/><a:gd name="adj2" fmla="val 1142319"/></a:avLst></a:prstGeom><a:solidFill><a:srgbClr val="1B998B"/></a:solidFill>
  </p:spPr>
</p:sp>
</p:spTree></p:cSld>
<p:timing><p:tnLst><p:par><p:cTn id="1" dur="indefinite" nodeType="tmRoot"><p:childTnLst>
<p:seq><p:cTn id="2" dur="indefinite" nodeType="mainSeq"><p:childTnLst><p:par><p:cTn id="3" fill="hold"><p:childTnLst>
<p:par><p:cTn id="4" fill="hold"><p:childTnLst><p:par><p:cTn id="5" fill="hold" nodeType="withEffect"><p:childTnLst>
<p:animMotion origin="layout" path="M 0 0 C 0.1 -0.2 0.3 0.2 0.4 0 l -2.5E-2 0.1 Z E" pathEditMode="relative" rAng="600000">
  <p:cBhvr><p:cTn id="6" dur="5000"/><p:tgtEl><p:spTgt spid="2"/></p:tgtEl><p:attrNameLst><p:attrName>ppt_x</p:attrName></p:attrNameLst></p:cBhvr><p:rCtr x="100" y="200"/>
</p:animMotion>
</p:childTnLst></p:cTn></p:par></p:childTnLst></p:cTn></p:par>
</p:childTnLst></p:cTn></p:par></p:childTnLst></p:cTn></p:seq></p:childTnLst></p:cTn></p:par></p:tnLst></p:timing>
