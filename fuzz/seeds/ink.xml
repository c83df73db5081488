<ink>
<definitions><brush xml:id="pen"><brushProperty name="width" value="0.1" units="cm"/></brush></definitions>
<trace brushRef="#pen">100 500 9,'100'-100'0,"100"0 0,100 400 0</trace>
</ink>
