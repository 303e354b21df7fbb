<?xml version='1.0' encoding='UTF-8'?>
<labels covers="c91619be28a84e47aa74ebc22023ba36 d92ecca66094435f8197f4272f6d82be 90723cacb246434cbb837e60edb2e18c 0370a0f367d2442a98266443bdb9f2eb c77da4b4bde64e80bea16ea8f75fe75a 3ab1a390ffd7482ab092ec248fc1362e" revisions="f0986b133d07">
  <box class="c91619be28a84e47aa74ebc22023ba36" x="314.0" y="114.1" width="127.8" height="42.3" reading="Kelmet" id="2d8089344818484f9944d60696c3ce8a"/>
  <box class="d92ecca66094435f8197f4272f6d82be" x="518.9" y="123.9" width="100.0" height="36.2" reading="MX-47" id="a22aa1f2dd314a89adf5930a1c5105e9"/>
  <box class="c77da4b4bde64e80bea16ea8f75fe75a" x="312.9" y="193.2" width="289.6" height="79.2" angle="2.4" reading="0745.66" id="b3fa01fc8a894bf0878eef563566dcc7"/>
  <box class="90723cacb246434cbb837e60edb2e18c" x="312.5" y="301.7" width="33.7" height="35.6" reading="on" id="162ac8fe99b34807845ee1757135eb03"/>
  <box class="0370a0f367d2442a98266443bdb9f2eb" x="383.2" y="305.1" width="34.2" height="35.8" reading="fault" id="dc9cebb36f1941a1ad54c783de25c04f"/>
  <box class="3ab1a390ffd7482ab092ec248fc1362e" x="327.0" y="375.6" width="256.4" height="73.7" reading="9458238873" id="d3651c633eb145c09c2351131591befc"/>
</labels>
