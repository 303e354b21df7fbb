<?xml version='1.0' encoding='UTF-8'?>
<labels covers="c91619be28a84e47aa74ebc22023ba36 d92ecca66094435f8197f4272f6d82be 90723cacb246434cbb837e60edb2e18c 0370a0f367d2442a98266443bdb9f2eb c77da4b4bde64e80bea16ea8f75fe75a 3ab1a390ffd7482ab092ec248fc1362e" revisions="bc021965215d">
  <box class="c91619be28a84e47aa74ebc22023ba36" x="191.5" y="119.8" width="138.4" height="37.1" reading="NORDAMP" id="b0750ccbc9a34cd4a4f4226768bb23a2"/>
  <box class="d92ecca66094435f8197f4272f6d82be" x="387.4" y="118.1" width="89.2" height="31.1" reading="MX-47" id="a6a4df4882cf46f4a0c292f4b509a771"/>
  <box class="c77da4b4bde64e80bea16ea8f75fe75a" x="202.4" y="184.5" width="262.5" height="71.1" angle="358.7" reading="200659" id="85818ab7575e4368be703bc3b309ed94"/>
  <box class="90723cacb246434cbb837e60edb2e18c" x="202.4" y="290.9" width="31.0" height="31.7" reading="on" id="0b9fa32ce000447aa56ee7470b9ec15a"/>
  <box class="0370a0f367d2442a98266443bdb9f2eb" x="267.4" y="289.7" width="31.4" height="31.9" reading="fault" id="d04ab1e96b4643f6982d84e8799ddcd3"/>
  <box class="3ab1a390ffd7482ab092ec248fc1362e" x="216.2" y="355.4" width="237.2" height="58.6" reading="4613209211" id="83b58549c4dc42de891b2ce12ed4e2f8"/>
</labels>
