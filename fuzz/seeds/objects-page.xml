<draw:g draw:name="Several">
  <draw:rect xml:id="words" draw:style-name="Dashed" draw:corner-radius="4mm" svg:x="1cm" svg:y="1cm" svg:width="9cm" svg:height="5cm">
    <text:list><text:list-item text:start-value="3"><text:p>One<text:tab/>שלום<text:s text:c="3"/><text:line-break/>你好 <text:page-number>1</text:page-number></text:p></text:list-item></text:list>
  </draw:rect>
  <draw:regular-polygon xml:id="star" draw:style-name="Shaded" draw:corners="5" draw:concave="true" draw:sharpness="40%" svg:x="11cm" svg:y="1cm" svg:width="4cm" svg:height="4cm"/>
  <draw:measure svg:x1="1cm" svg:y1="8cm" svg:x2="8cm" svg:y2="9cm"><text:p>7 cm</text:p></draw:measure>
  <draw:caption draw:caption-point-x="-1cm" draw:caption-point-y="3cm" svg:x="17cm" svg:y="1cm" svg:width="4cm" svg:height="2cm"><text:p>Here</text:p></draw:caption>
</draw:g>
<draw:custom-shape draw:style-name="Shaded" svg:x="22cm" svg:y="1cm" svg:width="8cm" svg:height="3cm"><text:p>Bent</text:p>
  <draw:enhanced-geometry draw:type="fontwork-wave" draw:text-path="true" draw:text-path-mode="shape" draw:modifiers="1400 10800"/>
</draw:custom-shape>
<draw:frame svg:x="1cm" svg:y="11cm" svg:width="9cm" svg:height="4cm"><table:table table:template-name="default" table:use-first-row-styles="true">
  <table:table-column table:number-columns-repeated="3"/>
  <table:table-row><table:table-cell table:number-columns-spanned="2" table:number-rows-spanned="2"><text:p>Wide</text:p></table:table-cell><table:covered-table-cell/></table:table-row>
  <table:table-row table:number-rows-repeated="2"><table:table-cell table:number-columns-repeated="3"><text:p>Same</text:p></table:table-cell></table:table-row>
</table:table></draw:frame>
<anim:par presentation:node-type="timing-root">
<anim:par smil:begin="id1.begin"><anim:transitionFilter smil:dur="1s" smil:type="pinWheelWipe" smil:subtype="fourBlade" smil:direction="reverse"/></anim:par>
<anim:seq presentation:node-type="main-sequence"><anim:par smil:begin="next"><anim:par>
  <anim:iterate xml:id="typing" presentation:node-type="on-click" presentation:preset-class="entrance" smil:targetElement="words" anim:iterate-type="by-letter" anim:iterate-interval="0.05s">
    <anim:transitionFilter smil:dur="0.5s" smil:type="barWipe" smil:subtype="leftToRight"/>
  </anim:iterate>
  <anim:par smil:begin="typing.end+0.2s" presentation:node-type="with-previous" smil:fill="hold">
    <loext:animatePhysics smil:dur="1s" smil:targetElement="star" loext:velocity-x="5000" loext:bounciness="0.5" loext:density="2"/>
  </anim:par>
</anim:par></anim:par></anim:seq>
<anim:seq presentation:node-type="interactive-sequence"><anim:par smil:begin="star.click"><anim:set smil:dur="1s" smil:targetElement="words" smil:attributeName="visibility" smil:to="hidden"/></anim:par></anim:seq>
</anim:par>
