<?xml version='1.0' encoding='UTF-8'?>
<labels covers="c91619be28a84e47aa74ebc22023ba36 d92ecca66094435f8197f4272f6d82be 90723cacb246434cbb837e60edb2e18c 0370a0f367d2442a98266443bdb9f2eb c77da4b4bde64e80bea16ea8f75fe75a 3ab1a390ffd7482ab092ec248fc1362e" revisions="cc28857054e9">
  <box class="c91619be28a84e47aa74ebc22023ba36" x="228.4" y="129.1" width="160.5" height="37.0" reading="VOLTARA" id="963bacf379b14d24b932790cb71b1c80"/>
  <box class="d92ecca66094435f8197f4272f6d82be" x="437.4" y="133.2" width="102.2" height="31.6" reading="DT-310" id="4912cbfcd04a4cfb8ba9b6577502b7c1"/>
  <box class="c77da4b4bde64e80bea16ea8f75fe75a" x="246.7" y="200.2" width="273.5" height="75.1" angle="0.9" reading="0086.61" id="fc161678c8c84e38a701a074b072f00c"/>
  <box class="90723cacb246434cbb837e60edb2e18c" x="246.0" y="306.7" width="32.0" height="33.1" reading="on" id="43b69ae02f364a0e9fad75a6b432ab42"/>
  <box class="0370a0f367d2442a98266443bdb9f2eb" x="312.9" y="308.2" width="32.5" height="33.3" reading="on" id="78d8c784b67647d0beb89d6d6651afce"/>
  <box class="3ab1a390ffd7482ab092ec248fc1362e" x="259.3" y="376.8" width="243.6" height="64.2" reading="1402333818" id="529951d2af5c4a96b63effd0add5e886"/>
</labels>
