<?xml version='1.0' encoding='UTF-8'?>
<labels covers="c91619be28a84e47aa74ebc22023ba36 d92ecca66094435f8197f4272f6d82be 90723cacb246434cbb837e60edb2e18c 0370a0f367d2442a98266443bdb9f2eb c77da4b4bde64e80bea16ea8f75fe75a 3ab1a390ffd7482ab092ec248fc1362e" revisions="229aeb9e6ac7">
  <box class="c91619be28a84e47aa74ebc22023ba36" x="302.1" y="99.7" width="135.7" height="44.5" reading="Kelmet" id="ab2b86562ca340cf94b9c6d9704eba41"/>
  <box class="d92ecca66094435f8197f4272f6d82be" x="516.9" y="95.0" width="103.8" height="37.7" reading="MX-47" id="98b124b3efb74469b4d7c97390e700d9"/>
  <box class="c77da4b4bde64e80bea16ea8f75fe75a" x="307.7" y="174.5" width="299.2" height="80.5" angle="357.9" reading="84.3" id="2f0fe323233c47d4abb87e9b5f6b449f"/>
  <box class="90723cacb246434cbb837e60edb2e18c" x="314.0" y="295.7" width="37.0" height="35.2" reading="on" id="a7dd7248d95a4f7692f581122530c8dc"/>
  <box class="0370a0f367d2442a98266443bdb9f2eb" x="387.2" y="293.2" width="36.8" height="35.3" reading="on" id="d358d2d65ba948478427fb2a7163d918"/>
  <box class="3ab1a390ffd7482ab092ec248fc1362e" x="334.2" y="361.5" width="263.3" height="66.4" reading="5491161157" id="52f114e90e5c41a3b712fdbb67b20077"/>
</labels>
