<?xml version='1.0' encoding='UTF-8'?>
<labels covers="c91619be28a84e47aa74ebc22023ba36 d92ecca66094435f8197f4272f6d82be 90723cacb246434cbb837e60edb2e18c 0370a0f367d2442a98266443bdb9f2eb c77da4b4bde64e80bea16ea8f75fe75a 3ab1a390ffd7482ab092ec248fc1362e" revisions="3540c1beae61">
  <box class="c91619be28a84e47aa74ebc22023ba36" x="270.2" y="105.2" width="121.8" height="35.3" reading="Kelmet" id="d78c1bd873d141279199006f7f29966c"/>
  <box class="d92ecca66094435f8197f4272f6d82be" x="458.1" y="109.7" width="102.4" height="30.4" reading="DT-310" id="00b71846c4b34f0db8becf075dcc84c6"/>
  <box class="c77da4b4bde64e80bea16ea8f75fe75a" x="262.6" y="173.3" width="273.4" height="73.1" angle="1.0" reading="16182.1" id="2fdde4a567db485ab29f958da7839607"/>
  <box class="90723cacb246434cbb837e60edb2e18c" x="254.1" y="277.0" width="35.0" height="32.9" reading="off" id="cfe31d5e9c0345eaa88bc3e8074036eb"/>
  <box class="0370a0f367d2442a98266443bdb9f2eb" x="322.0" y="278.6" width="35.1" height="33.1" reading="on" id="a16c2e277e5c44e0bdc45f9bc9b2aa93"/>
  <box class="3ab1a390ffd7482ab092ec248fc1362e" x="260.1" y="347.0" width="252.3" height="65.3" reading="0581275689" id="328aedd7cd1f424fb720d1c71eb6b35a"/>
</labels>
