<?xml version='1.0' encoding='UTF-8'?>
<labels covers="c91619be28a84e47aa74ebc22023ba36 d92ecca66094435f8197f4272f6d82be 90723cacb246434cbb837e60edb2e18c 0370a0f367d2442a98266443bdb9f2eb c77da4b4bde64e80bea16ea8f75fe75a 3ab1a390ffd7482ab092ec248fc1362e" revisions="9431c1869529">
  <box class="c91619be28a84e47aa74ebc22023ba36" x="237.8" y="115.6" width="116.8" height="36.7" reading="Kelmet" id="5b27e5daa56c41948859cea4e9a062c6"/>
  <box class="d92ecca66094435f8197f4272f6d82be" x="418.9" y="122.0" width="100.4" height="31.5" reading="DS-862" id="37185470a0d14c6f94d02f5eb9477b5e"/>
  <box class="c77da4b4bde64e80bea16ea8f75fe75a" x="235.0" y="185.2" width="263.4" height="72.1" angle="1.5" reading="64.2" id="41d7f02c04224670b88a9c3c57c84794"/>
  <box class="90723cacb246434cbb837e60edb2e18c" x="232.5" y="286.5" width="31.7" height="32.3" reading="off" id="e01fe0ff44184ebba3e4a004fecfb98e"/>
  <box class="0370a0f367d2442a98266443bdb9f2eb" x="297.6" y="288.5" width="31.9" height="32.4" reading="off" id="16285e068ec64389a81a419221a24545"/>
  <box class="3ab1a390ffd7482ab092ec248fc1362e" x="243.9" y="354.6" width="236.5" height="63.5" reading="0195725695" id="3091c80a9c4643d280f4b00e84357e2c"/>
</labels>
