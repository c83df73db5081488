<layoutDef><layoutNode name="all">
  <alg type="lin"><param type="linDir" val="fromL"/><param type="stAng" val="30"/><param type="bkPtFixedVal" val="2"/></alg>
  <constrLst>
    <constr type="w" for="des" forName="box" refType="w"/>
    <constr type="w" for="ch" forName="arrow" refType="w" fact="0.5"/>
    <constr type="sibSp" refType="w" fact="0.2"/>
    <constr type="primFontSz" for="des" forName="box" op="equ" val="65"/>
  </constrLst>
  <forEach name="branch" axis="ch" ptType="node" st="1" step="1">
    <layoutNode><alg type="hierRoot"/>
      <layoutNode name="box"><alg type="tx"/><shape type="roundRect" rot="0"><adjLst><adj idx="1" val="0.1"/></adjLst></shape>
        <presOf axis="self"/><constrLst><constr type="h" refType="w" fact="0.5"/></constrLst>
        <ruleLst><rule type="primFontSz" val="5"/></ruleLst>
      </layoutNode>
      <choose><if axis="ch" ptType="node" func="cnt" op="gte" val="1">
        <layoutNode><alg type="hierChild"/><forEach ref="branch"/></layoutNode>
      </if><else/></choose>
    </layoutNode>
    <forEach axis="followSib" ptType="sibTrans" cnt="1">
      <layoutNode name="arrow"><alg type="conn"><param type="connRout" val="bend"/></alg><shape type="conn"/></layoutNode>
    </forEach>
  </forEach>
</layoutNode></layoutDef>
