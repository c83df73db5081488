<p:cSld><p:spTree>
<p:nvGrpSpPr><p:cNvPr id="1" name=""/><p:cNvGrpSpPr/><p:nvPr/></p:nvGrpSpPr><p:grpSpPr/>
<p:graphicFrame><p:nvGraphicFramePr><p:cNvPr id="2" name="Steps"/></p:nvGraphicFramePr>
  <p:xfrm><a:off x="0" y="0"/><a:ext cx="7620000" cy="3810000"/></p:xfrm>
  <a:graphic><a:graphicData><relIds r:dm="diagramData" r:lo="diagramLayout"/></a:graphicData></a:graphic>
</p:graphicFrame>
<p:contentPart r:id="customXml">
  <nvContentPartPr><cNvPr id="3" name="Ink"/></nvContentPartPr>
  <xfrm><a:off x="0" y="4000000"/><a:ext cx="2000000" cy="1000000"/></xfrm>
</p:contentPart>
</p:spTree></p:cSld>
