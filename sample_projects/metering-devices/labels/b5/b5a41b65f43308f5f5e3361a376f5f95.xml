<?xml version='1.0' encoding='UTF-8'?>
<labels covers="c91619be28a84e47aa74ebc22023ba36 d92ecca66094435f8197f4272f6d82be 90723cacb246434cbb837e60edb2e18c 0370a0f367d2442a98266443bdb9f2eb c77da4b4bde64e80bea16ea8f75fe75a 3ab1a390ffd7482ab092ec248fc1362e" revisions="cbb04b001fd4">
  <box class="c91619be28a84e47aa74ebc22023ba36" x="298.4" y="85.9" width="173.0" height="37.8" reading="VOLTARA" id="a22806316eb9430d8d482032ff9fb8ca"/>
  <box class="d92ecca66094435f8197f4272f6d82be" x="527.2" y="88.1" width="98.4" height="32.0" reading="MX-47" id="037d5197250a47d59a8eb5ef4f9d9d86"/>
  <box class="c77da4b4bde64e80bea16ea8f75fe75a" x="318.7" y="158.3" width="293.7" height="79.1" angle="359.8" reading="00520.2" id="a0871a35a0b24879b13ce172993fd836"/>
  <box class="90723cacb246434cbb837e60edb2e18c" x="318.4" y="274.8" width="35.2" height="35.1" reading="on" id="c6f05c4471a248a5b0f522acfc62e516"/>
  <box class="0370a0f367d2442a98266443bdb9f2eb" x="392.2" y="274.5" width="35.2" height="35.1" reading="off" id="38ad51e619734b48b7224df503cd127a"/>
  <box class="3ab1a390ffd7482ab092ec248fc1362e" x="333.8" y="349.5" width="265.4" height="63.2" reading="9645280887" id="3070dad037cb42f69ab35349f48a10e1"/>
</labels>
