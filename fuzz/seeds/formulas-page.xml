<draw:rect xml:id="box" svg:x="2cm" svg:y="2cm" svg:width="6cm" svg:height="3cm"><text:p>Go</text:p></draw:rect>
<anim:par presentation:node-type="timing-root"><anim:seq presentation:node-type="main-sequence"><anim:par smil:begin="0s"><anim:par>
<anim:par presentation:node-type="with-previous" smil:fill="hold">
  <anim:animate smil:dur="5s" smil:targetElement="box" smil:attributeName="x" smil:values="0;1" smil:keyTimes="0;1" anim:formula="x+(cos(-2*pi*(1-$))*-x-sin(-2*pi*(1-$))*(1-y))*(1-$)"/>
  <anim:animate smil:dur="4s" smil:targetElement="box" smil:attributeName="y" smil:values="y-0.25;max(y,height/2);1+height/2" smil:keyTimes="0;0.4;1" smil:calcMode="spline" smil:keySplines="0.5,0,0.5,1;0,0,1,1"/>
  <anim:animate smil:dur="2s" smil:repeatCount="2.5" smil:autoReverse="true" smil:targetElement="box" smil:attributeName="width" smil:from="width*0.05" smil:to="sqrt(abs(width))^2" smil:accumulate="sum"/>
  <anim:animate smil:dur="5s" smil:targetElement="box" smil:attributeName="rotate" smil:by="deg(atan2(1,2))" smil:additive="sum" smil:accelerate="0.3"/>
  <anim:animate smil:dur="5s" smil:targetElement="box" smil:attributeName="char-height" smil:to="1.5pt"/>
  <anim:set smil:dur="5s" smil:targetElement="box" smil:attributeName="opacity" smil:to="0.5"/>
  <anim:animateTransform smil:dur="5s" smil:targetElement="box" svg:type="scale" smil:values="1,1;2.5,0.5;1,1" smil:keyTimes="0;0.5;1"/>
  <anim:animateColor smil:dur="5s" smil:targetElement="box" smil:attributeName="fill-color" smil:by="hsl(120,10%,-20%)" anim:color-interpolation="hsl"/>
</anim:par></anim:par></anim:par></anim:seq></anim:par>
