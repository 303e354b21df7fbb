<?xml version='1.0' encoding='UTF-8'?>
<labels covers="c91619be28a84e47aa74ebc22023ba36 d92ecca66094435f8197f4272f6d82be 90723cacb246434cbb837e60edb2e18c 0370a0f367d2442a98266443bdb9f2eb c77da4b4bde64e80bea16ea8f75fe75a 3ab1a390ffd7482ab092ec248fc1362e" revisions="0e4506be988a">
  <box class="c91619be28a84e47aa74ebc22023ba36" x="204.0" y="125.3" width="147.3" height="36.8" reading="NORDAMP" id="20e27dee9fb442c2b7f26d4ea1dabed9"/>
  <box class="d92ecca66094435f8197f4272f6d82be" x="407.7" y="131.6" width="99.9" height="30.7" reading="DT-310" id="372f0ff942b14d1c969814c5160bf09f"/>
  <box class="c77da4b4bde64e80bea16ea8f75fe75a" x="214.7" y="194.4" width="276.7" height="72.9" angle="0.9" reading="629989" id="3315556ec75643bbabc1056f0c443211"/>
  <box class="90723cacb246434cbb837e60edb2e18c" x="213.8" y="299.6" width="33.6" height="33.0" reading="on" id="09b2dd438bf54eebb4c454d960781ee9"/>
  <box class="0370a0f367d2442a98266443bdb9f2eb" x="283.9" y="300.6" width="33.3" height="32.9" reading="off" id="33cbd68c7c4a4c83a2fee02327be6e9a"/>
  <box class="3ab1a390ffd7482ab092ec248fc1362e" x="227.8" y="370.3" width="251.6" height="60.7" reading="6468271273" id="9cbeaef4022c49c6bb022c5f189c5231"/>
</labels>
