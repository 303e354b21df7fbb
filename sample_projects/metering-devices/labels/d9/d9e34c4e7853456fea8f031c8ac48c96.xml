<?xml version='1.0' encoding='UTF-8'?>
<labels covers="c91619be28a84e47aa74ebc22023ba36 d92ecca66094435f8197f4272f6d82be 90723cacb246434cbb837e60edb2e18c 0370a0f367d2442a98266443bdb9f2eb c77da4b4bde64e80bea16ea8f75fe75a 3ab1a390ffd7482ab092ec248fc1362e" revisions="1419f2d354aa">
  <box class="c91619be28a84e47aa74ebc22023ba36" x="337.1" y="114.7" width="123.7" height="38.6" reading="Kelmet" id="d93c47f21d4941798cd56199f7785c26"/>
  <box class="d92ecca66094435f8197f4272f6d82be" x="529.9" y="114.5" width="107.5" height="33.4" reading="DS-862" id="931a694057724ee3ba2151ba9f80e72e"/>
  <box class="c77da4b4bde64e80bea16ea8f75fe75a" x="337.6" y="185.7" width="280.7" height="77.4" angle="359.6" reading="04.8" id="aca9e6ade66d45f69703e253d1bfce3d"/>
  <box class="90723cacb246434cbb837e60edb2e18c" x="339.2" y="299.6" width="33.2" height="33.4" reading="on" id="2d2eadd669654de2a0daac41a5d4bd7d"/>
  <box class="0370a0f367d2442a98266443bdb9f2eb" x="407.9" y="299.5" width="33.5" height="33.6" reading="on" id="93495601da6a4f84ba11e2a25ddfeb18"/>
  <box class="3ab1a390ffd7482ab092ec248fc1362e" x="354.8" y="371.6" width="250.4" height="60.8" reading="1065240084" id="5dafc5b1f0ca406eacbe4d468bdf12ec"/>
</labels>
