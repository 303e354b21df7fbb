<?xml version='1.0' encoding='UTF-8'?>
<labels covers="c91619be28a84e47aa74ebc22023ba36 d92ecca66094435f8197f4272f6d82be 90723cacb246434cbb837e60edb2e18c 0370a0f367d2442a98266443bdb9f2eb c77da4b4bde64e80bea16ea8f75fe75a 3ab1a390ffd7482ab092ec248fc1362e" revisions="f226be79f5b8">
  <box class="c91619be28a84e47aa74ebc22023ba36" x="253.5" y="115.2" width="161.8" height="37.3" reading="VOLTARA" id="ea8d4dfa567b472ca1b1c7bc1615a0f9"/>
  <box class="d92ecca66094435f8197f4272f6d82be" x="464.8" y="116.5" width="103.9" height="32.2" reading="DT-310" id="6d67facecf6d4fb7bab1d669edc9f917"/>
  <box class="c77da4b4bde64e80bea16ea8f75fe75a" x="273.1" y="186.3" width="276.6" height="76.1" angle="0.1" reading="1863.7" id="91f70630dff44bd0b4740545f49739e9"/>
  <box class="90723cacb246434cbb837e60edb2e18c" x="273.7" y="295.8" width="32.2" height="32.9" reading="off" id="89579dfcd84f40eba3b4efb2fc45cc66"/>
  <box class="0370a0f367d2442a98266443bdb9f2eb" x="341.0" y="296.4" width="32.5" height="33.2" reading="fault" id="10442531182040dc80b34190c1827df6"/>
  <box class="3ab1a390ffd7482ab092ec248fc1362e" x="288.3" y="366.1" width="245.3" height="62.5" reading="1521957924" id="7774d2fdccf44cfca3fe9302cd22220e"/>
</labels>
