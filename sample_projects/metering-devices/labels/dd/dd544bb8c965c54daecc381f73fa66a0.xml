<?xml version='1.0' encoding='UTF-8'?>
<labels covers="c91619be28a84e47aa74ebc22023ba36 d92ecca66094435f8197f4272f6d82be 90723cacb246434cbb837e60edb2e18c 0370a0f367d2442a98266443bdb9f2eb c77da4b4bde64e80bea16ea8f75fe75a 3ab1a390ffd7482ab092ec248fc1362e" revisions="a07dc1121142">
  <box class="c91619be28a84e47aa74ebc22023ba36" x="306.5" y="104.9" width="154.2" height="43.4" reading="VOLTARA" id="e8fe8c8cb6044943b2201fff2674c59f"/>
  <box class="d92ecca66094435f8197f4272f6d82be" x="502.9" y="120.8" width="99.5" height="35.0" reading="DS-862" id="9911cec06c494b79993292fccb3a93ef"/>
  <box class="c77da4b4bde64e80bea16ea8f75fe75a" x="318.2" y="179.3" width="259.3" height="70.3" angle="4.2" reading="13.527" id="77fd4b553a8c4ae1b5ef030abf3de15d"/>
  <box class="90723cacb246434cbb837e60edb2e18c" x="310.4" y="272.2" width="33.1" height="33.1" reading="off" id="3619ea7a14994123a6d23c78a7a5f5ea"/>
  <box class="0370a0f367d2442a98266443bdb9f2eb" x="374.7" y="277.0" width="33.2" height="33.2" reading="on" id="b5cb0d1086f74b18a5b3a148b5c8b0d0"/>
  <box class="3ab1a390ffd7482ab092ec248fc1362e" x="316.4" y="339.6" width="236.8" height="73.2" reading="9071211627" id="fd5e94b31f654ee0aeb57552010caa75"/>
</labels>
