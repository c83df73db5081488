<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<a:theme xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" name="Kinedeck">
  <a:themeElements>
    <a:clrScheme name="Kinedeck">
      <a:dk1><a:srgbClr val="1B2333"/></a:dk1>
      <a:lt1><a:srgbClr val="FFFFFF"/></a:lt1>
      <a:dk2><a:srgbClr val="556078"/></a:dk2>
      <a:lt2><a:srgbClr val="F2F5FA"/></a:lt2>
      <a:accent1><a:srgbClr val="2F6BEF"/></a:accent1>
      <a:accent2><a:srgbClr val="12A594"/></a:accent2>
      <a:accent3><a:srgbClr val="F5A524"/></a:accent3>
      <a:accent4><a:srgbClr val="E5484D"/></a:accent4>
      <a:accent5><a:srgbClr val="8E5CE6"/></a:accent5>
      <a:accent6><a:srgbClr val="46A758"/></a:accent6>
      <a:hlink><a:srgbClr val="1F56CC"/></a:hlink>
      <a:folHlink><a:srgbClr val="7445C4"/></a:folHlink>
    </a:clrScheme>
    <a:fontScheme name="Kinedeck">
      <a:majorFont><a:latin typeface="Calibri"/><a:ea typeface=""/><a:cs typeface=""/></a:majorFont>
      <a:minorFont><a:latin typeface="Calibri"/><a:ea typeface=""/><a:cs typeface=""/></a:minorFont>
    </a:fontScheme>
    <a:fmtScheme name="Kinedeck">
      <a:fillStyleLst>
        <a:solidFill><a:schemeClr val="phClr"/></a:solidFill>
        <a:solidFill><a:schemeClr val="phClr"><a:tint val="60000"/></a:schemeClr></a:solidFill>
        <a:solidFill><a:schemeClr val="phClr"><a:shade val="80000"/></a:schemeClr></a:solidFill>
      </a:fillStyleLst>
      <a:lnStyleLst>
        <a:ln w="12700"><a:solidFill><a:schemeClr val="phClr"/></a:solidFill></a:ln>
        <a:ln w="19050"><a:solidFill><a:schemeClr val="phClr"/></a:solidFill></a:ln>
        <a:ln w="31750"><a:solidFill><a:schemeClr val="phClr"/></a:solidFill></a:ln>
      </a:lnStyleLst>
      <a:effectStyleLst>
        <a:effectStyle><a:effectLst/></a:effectStyle>
        <a:effectStyle><a:effectLst/></a:effectStyle>
        <a:effectStyle>
          <a:effectLst>
            <a:outerShdw blurRad="101600" dist="38100" dir="5400000">
              <a:srgbClr val="000000"><a:alpha val="25000"/></a:srgbClr>
            </a:outerShdw>
          </a:effectLst>
        </a:effectStyle>
      </a:effectStyleLst>
      <a:bgFillStyleLst>
        <a:solidFill><a:schemeClr val="phClr"/></a:solidFill>
        <a:solidFill><a:schemeClr val="phClr"><a:tint val="60000"/></a:schemeClr></a:solidFill>
        <a:solidFill><a:schemeClr val="phClr"><a:shade val="80000"/></a:schemeClr></a:solidFill>
      </a:bgFillStyleLst>
    </a:fmtScheme>
  </a:themeElements>
</a:theme>
