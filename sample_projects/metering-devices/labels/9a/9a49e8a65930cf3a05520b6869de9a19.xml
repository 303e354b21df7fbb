<?xml version='1.0' encoding='UTF-8'?>
<labels covers="c91619be28a84e47aa74ebc22023ba36 d92ecca66094435f8197f4272f6d82be 90723cacb246434cbb837e60edb2e18c 0370a0f367d2442a98266443bdb9f2eb c77da4b4bde64e80bea16ea8f75fe75a 3ab1a390ffd7482ab092ec248fc1362e" revisions="0b59e45619b9">
  <box class="c91619be28a84e47aa74ebc22023ba36" x="247.1" y="110.2" width="140.0" height="40.0" reading="NORDAMP" id="05a1a753789842fa80d56efab56b39b7"/>
  <box class="d92ecca66094435f8197f4272f6d82be" x="446.5" y="107.3" width="93.1" height="34.0" reading="MX-47" id="f5a0197c51d746e1aeda2d0d9f7d1bea"/>
  <box class="c77da4b4bde64e80bea16ea8f75fe75a" x="258.2" y="178.5" width="268.1" height="75.1" angle="358.8" reading="546.3" id="bf5dff3ab79f4cb68f2da58fa5e2105e"/>
  <box class="90723cacb246434cbb837e60edb2e18c" x="258.8" y="290.3" width="31.0" height="32.5" reading="on" id="eb1a22e13e7d48cfb240c32161c9ad90"/>
  <box class="0370a0f367d2442a98266443bdb9f2eb" x="323.7" y="289.7" width="31.6" height="32.9" reading="on" id="f9634d36292d4bb28751c3857dc08348"/>
  <box class="3ab1a390ffd7482ab092ec248fc1362e" x="272.8" y="360.2" width="240.2" height="59.5" reading="4893447741" id="41f724181f22467088b6769c1dc1a41b"/>
</labels>
