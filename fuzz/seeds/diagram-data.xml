<dataModel>
<ptLst>
  <pt modelId="0" type="doc"/>
  <pt modelId="1"><t><p><r><t>Plan</t></r></p></t></pt>
  <pt modelId="2"><t><p><r><t>Make it well</t></r></p></t></pt>
  <pt modelId="3"><t><p><r><t>Ship</t></r></p></t></pt>
  <pt modelId="4" type="asst"><t><p><r><t>Help</t></r></p></t></pt>
  <pt modelId="5"><t><p><r><t>Test</t></r></p></t></pt>
  <pt modelId="6" type="pres"><prSet presAssocID="2" presName="box" custScaleX="120000" custLinFactY="10000"/></pt>
</ptLst>
<cxnLst>
  <cxn srcId="0" destId="1" srcOrd="0"/><cxn srcId="0" destId="2" srcOrd="1"/><cxn srcId="0" destId="3" srcOrd="2"/>
  <cxn srcId="2" destId="4" srcOrd="0"/><cxn srcId="2" destId="5" srcOrd="1"/>
</cxnLst>
</dataModel>
