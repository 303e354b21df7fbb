<?xml version='1.0' encoding='UTF-8'?>
<labels covers="c91619be28a84e47aa74ebc22023ba36 d92ecca66094435f8197f4272f6d82be 90723cacb246434cbb837e60edb2e18c 0370a0f367d2442a98266443bdb9f2eb c77da4b4bde64e80bea16ea8f75fe75a 3ab1a390ffd7482ab092ec248fc1362e" revisions="e153ed475083">
  <box class="c91619be28a84e47aa74ebc22023ba36" x="291.1" y="84.0" width="128.3" height="38.3" reading="Kelmet" id="390a2604ccf94fbaaf2b7dbbab2cb302"/>
  <box class="d92ecca66094435f8197f4272f6d82be" x="492.1" y="85.2" width="107.1" height="32.9" reading="DT-310" id="5838765340b946d1a05613e57de5002e"/>
  <box class="c77da4b4bde64e80bea16ea8f75fe75a" x="288.5" y="156.5" width="291.2" height="79.4" angle="359.8" reading="455.9" id="a2f0fd58244348be832a85072f4d2fb9"/>
  <box class="90723cacb246434cbb837e60edb2e18c" x="287.1" y="273.2" width="34.8" height="34.8" reading="off" id="9255a2ac66474a96b635c85230a02122"/>
  <box class="0370a0f367d2442a98266443bdb9f2eb" x="359.4" y="273.1" width="35.0" height="34.9" reading="off" id="8d89972c84f7472ca4a9c0920fcf9442"/>
  <box class="3ab1a390ffd7482ab092ec248fc1362e" x="300.8" y="348.3" width="262.4" height="62.9" reading="7876127810" id="9413732022fd40aa8da56a47a334af7c"/>
</labels>
