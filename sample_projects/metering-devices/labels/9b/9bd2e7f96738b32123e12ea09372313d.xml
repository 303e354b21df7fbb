<?xml version='1.0' encoding='UTF-8'?>
<labels covers="c91619be28a84e47aa74ebc22023ba36 d92ecca66094435f8197f4272f6d82be 90723cacb246434cbb837e60edb2e18c 0370a0f367d2442a98266443bdb9f2eb c77da4b4bde64e80bea16ea8f75fe75a 3ab1a390ffd7482ab092ec248fc1362e" revisions="1090ef56d3bd">
  <box class="c91619be28a84e47aa74ebc22023ba36" x="317.3" y="133.2" width="116.5" height="36.9" reading="Kelmet" id="a3af4ac5759c4d4aba5e04776a2e9fe7"/>
  <box class="d92ecca66094435f8197f4272f6d82be" x="502.0" y="141.8" width="88.2" height="31.1" reading="MX-47" id="08b00fa2fc6741b683412ea0a6c6c1a0"/>
  <box class="c77da4b4bde64e80bea16ea8f75fe75a" x="313.4" y="201.9" width="261.4" height="70.3" angle="1.9" reading="00756.0" id="da547a39a2a54287b7ed7a713e4a187b"/>
  <box class="90723cacb246434cbb837e60edb2e18c" x="310.0" y="300.7" width="32.3" height="32.0" reading="off" id="e8e9f197b540495088dd04f3c49424f5"/>
  <box class="0370a0f367d2442a98266443bdb9f2eb" x="375.6" y="302.8" width="32.2" height="32.0" reading="fault" id="9485f54c383549e4949a6dc4195eff82"/>
  <box class="3ab1a390ffd7482ab092ec248fc1362e" x="320.5" y="368.2" width="237.1" height="62.5" reading="3145994077" id="df18a76a1c1d4eacb0704d0a06b71083"/>
</labels>
