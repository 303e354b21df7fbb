<?xml version='1.0' encoding='UTF-8'?>
<labels covers="c91619be28a84e47aa74ebc22023ba36 d92ecca66094435f8197f4272f6d82be 90723cacb246434cbb837e60edb2e18c 0370a0f367d2442a98266443bdb9f2eb c77da4b4bde64e80bea16ea8f75fe75a 3ab1a390ffd7482ab092ec248fc1362e" revisions="fbdc450207f0">
  <box class="c91619be28a84e47aa74ebc22023ba36" x="243.5" y="112.2" width="116.7" height="36.2" reading="Kelmet" id="5ba0d402315b4dcf903973c135905378"/>
  <box class="d92ecca66094435f8197f4272f6d82be" x="431.0" y="117.3" width="91.8" height="31.2" reading="MX-47" id="2ccf4ed28cb14325962d233f82a2555f"/>
  <box class="c77da4b4bde64e80bea16ea8f75fe75a" x="244.3" y="181.5" width="262.6" height="71.1" angle="1.3" reading="75730.3" id="0e0503c1927a4af6989f41df2f2157fd"/>
  <box class="90723cacb246434cbb837e60edb2e18c" x="245.4" y="280.8" width="30.6" height="30.9" reading="off" id="217865629066441582188e896a388f4b"/>
  <box class="0370a0f367d2442a98266443bdb9f2eb" x="309.1" y="282.7" width="30.7" height="31.1" reading="on" id="d769f2b4fe9c4c8593aa919f6eab60d3"/>
  <box class="3ab1a390ffd7482ab092ec248fc1362e" x="259.8" y="345.6" width="229.6" height="60.6" reading="5537839521" id="bd643d18e6a74e698acfba6f9328d135"/>
</labels>
