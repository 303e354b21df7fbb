<?xml version='1.0' encoding='UTF-8'?>
<labels covers="c91619be28a84e47aa74ebc22023ba36 d92ecca66094435f8197f4272f6d82be 90723cacb246434cbb837e60edb2e18c 0370a0f367d2442a98266443bdb9f2eb c77da4b4bde64e80bea16ea8f75fe75a 3ab1a390ffd7482ab092ec248fc1362e" revisions="6b2224b19163">
  <box class="c91619be28a84e47aa74ebc22023ba36" x="333.2" y="117.8" width="151.1" height="32.3" reading="VOLTARA" id="361a3ca35c264f1094b61ed8eb77f142"/>
  <box class="d92ecca66094435f8197f4272f6d82be" x="532.8" y="121.1" width="85.6" height="27.3" reading="MX-47" id="dd3a6a1fc7234a878c58882b21ead9d3"/>
  <box class="c77da4b4bde64e80bea16ea8f75fe75a" x="350.1" y="180.1" width="257.2" height="68.0" angle="0.2" reading="4575" id="b080868f0cd7426ab5467165f5e4aa21"/>
  <box class="90723cacb246434cbb837e60edb2e18c" x="348.8" y="280.0" width="31.4" height="30.5" reading="off" id="557050357770453d8249095698e196f0"/>
  <box class="0370a0f367d2442a98266443bdb9f2eb" x="414.1" y="280.1" width="31.1" height="30.5" reading="off" id="13abc3b0882c409ba0deed2724a54074"/>
  <box class="3ab1a390ffd7482ab092ec248fc1362e" x="361.5" y="346.1" width="235.4" height="54.6" reading="3090490942" id="e0a3cd2a0a3e424ca27f8bcabbc82ad6"/>
</labels>
