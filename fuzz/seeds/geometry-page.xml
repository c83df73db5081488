<draw:custom-shape xml:id="shape" draw:style-name="Shaded" svg:width="8cm" svg:height="5cm" draw:transform="skewX(0.2) rotate(0.5) translate(3cm 6cm)"><text:p>Go</text:p>
  <draw:enhanced-geometry svg:viewBox="0 0 100 100" draw:modifiers="30 -45" draw:path-stretchpoint-x="50" draw:text-areas="?f0 10 ?f1 90" draw:mirror-horizontal="true"
    draw:enhanced-path="M 0 ?f0 X ?f0 0 L 70 0 Y 100 30 Q 90 60 100 100 C 60 80 40 120 0 100 Z N U 50 50 ?f2 9 0 360 Z F N B 0 0 40 40 0 20 20 0 W 9 9 30 30 9 9 30 30 G 5 9 $1 90 T 5 5 2 2 0 90 S N">
    <draw:equation draw:name="f0" draw:formula="if($0-10, min($0,50), 3)"/>
    <draw:equation draw:name="f1" draw:formula="right-?f0*cos($1*pi/180)"/>
    <draw:equation draw:name="f2" draw:formula="sqrt(?f1)+logwidth/logheight"/>
  </draw:enhanced-geometry>
</draw:custom-shape>
<draw:path draw:style-name="Dashed" svg:x="14cm" svg:y="2cm" svg:width="6cm" svg:height="4cm" svg:viewBox="0 0 600 400" svg:d="M0 0c90 0 200 90 300 40s90 90 200 90q50 50 0 90t-90 50a80 60 30 1 0-200 40h-90v-50zm9 9l5 5"/>
<draw:polygon svg:x="22cm" svg:y="2cm" svg:width="4cm" svg:height="4cm" svg:viewBox="0 0 40 40" draw:points="0,0 40,10 20,40 10,10"/>
<draw:ellipse svg:x="22cm" svg:y="9cm" svg:width="4cm" svg:height="3cm" draw:kind="section" draw:start-angle="30" draw:end-angle="250"/>
<draw:connector draw:style-name="Dashed" draw:type="curve" svg:x1="9cm" svg:y1="9cm" svg:x2="16cm" svg:y2="14cm" draw:start-shape="shape" draw:start-glue-point="1" svg:d="M9000 9000c3000 0 4000 5000 7000 5000"/>
<anim:par presentation:node-type="timing-root"><anim:seq presentation:node-type="main-sequence"><anim:par smil:begin="0s"><anim:par>
<anim:par presentation:node-type="with-previous" smil:fill="hold">
  <anim:animateMotion smil:dur="5s" smil:targetElement="shape" svg:path="M 0 0 C 0.1 -0.2 0.3 0.2 0.4 0 a 0.1 0.2 0 0 1 -0.2 0.1 L 0.1 0.3 Z"/>
</anim:par></anim:par></anim:par></anim:seq></anim:par>
