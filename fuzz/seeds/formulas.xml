<p:cSld><p:spTree>
<p:nvGrpSpPr><p:cNvPr id="1" name=""/><p:cNvGrpSpPr/><p:nvPr/></p:nvGrpSpPr><p:grpSpPr/>
<p:sp><p:nvSpPr><p:cNvPr id="2" name="Shape 2"/><p:cNvSpPr/><p:nvPr/></p:nvSpPr>
  <p:spPr><a:xfrm><a:off x="500000" y="500000"/><a:ext cx="3000000" cy="1500000"/></a:xfrm>
    <a:prstGeom prst="rect"/><a:solidFill><a:srgbClr val="1B998B"/></a:solidFill>
  </p:spPr>
  <p:txBody><a:bodyPr/><a:p><a:r><a:t>Go</a:t></a:r></a:p></p:txBody>
</p:sp>
</p:spTree></p:cSld>
<p:timing><p:tnLst><p:par><p:cTn id="1" dur="indefinite" nodeType="tmRoot"><p:childTnLst>
<p:seq><p:cTn id="2" dur="indefinite" nodeType="mainSeq"><p:childTnLst><p:par><p:cTn id="3" fill="hold"><p:childTnLst>
<p:par><p:cTn id="4" fill="hold"><p:childTnLst><p:par><p:cTn id="5" fill="hold" nodeType="withEffect"><p:childTnLst>
<p:anim calcmode="lin" valueType="num">
  <p:cBhvr><p:cTn id="6" dur="5000" tmFilter="0,0; 0.125,0.2665; 0.5,0.5; 1,1"/><p:tgtEl><p:spTgt spid="2"/></p:tgtEl><p:attrNameLst><p:attrName>ppt_y</p:attrName></p:attrNameLst></p:cBhvr>
  <p:tavLst><p:tav tm="0" fmla="#ppt_y-sin(pi*$)/3+exp(-$)*ln(2+$)"><p:val><p:fltVal val="0.5"/></p:val></p:tav>
  <p:tav tm="60000"><p:val><p:strVal val="1+#ppt_h/2"/></p:val></p:tav><p:tav tm="100000"><p:val><p:strVal val="min(#ppt_y,ppt_x)%2"/></p:val></p:tav></p:tavLst>
</p:anim>
<p:anim from="(-#ppt_w/2)" to="(#ppt_x)*floor(1.5)^2" calcmode="lin" valueType="num">
  <p:cBhvr><p:cTn id="7" dur="5000" decel="60000" autoRev="1"/><p:tgtEl><p:spTgt spid="2"/></p:tgtEl><p:attrNameLst><p:attrName>ppt_x</p:attrName></p:attrNameLst></p:cBhvr>
</p:anim>
<p:anim by="(#ppt_h/3+rand(0.1))" calcmode="discrete" valueType="num">
  <p:cBhvr><p:cTn id="8" dur="5000" repeatCount="2500"/><p:tgtEl><p:spTgt spid="2"/></p:tgtEl><p:attrNameLst><p:attrName>ppt_w</p:attrName></p:attrNameLst></p:cBhvr>
</p:anim>
<p:anim to="1.5" calcmode="lin" valueType="num">
  <p:cBhvr><p:cTn id="9" dur="5000"/><p:tgtEl><p:spTgt spid="2"/></p:tgtEl><p:attrNameLst><p:attrName>style.fontSize</p:attrName></p:attrNameLst></p:cBhvr>
</p:anim>
<p:anim from="-1.0" to="tan(0.3)" valueType="num">
  <p:cBhvr><p:cTn id="10" dur="5000"/><p:tgtEl><p:spTgt spid="2"/></p:tgtEl><p:attrNameLst><p:attrName>xshear</p:attrName></p:attrNameLst></p:cBhvr>
</p:anim>
<p:set>
  <p:cBhvr><p:cTn id="11" dur="5000"/><p:tgtEl><p:spTgt spid="2"/></p:tgtEl><p:attrNameLst><p:attrName>style.rotation</p:attrName></p:attrNameLst></p:cBhvr>
  <p:to><p:strVal val="-45.0"/></p:to>
</p:set>
</p:childTnLst></p:cTn></p:par></p:childTnLst></p:cTn></p:par>
</p:childTnLst></p:cTn></p:par></p:childTnLst></p:cTn></p:seq></p:childTnLst></p:cTn></p:par></p:tnLst></p:timing>
