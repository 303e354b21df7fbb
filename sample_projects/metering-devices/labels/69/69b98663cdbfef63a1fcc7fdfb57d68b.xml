<?xml version='1.0' encoding='UTF-8'?>
<labels covers="c91619be28a84e47aa74ebc22023ba36 d92ecca66094435f8197f4272f6d82be 90723cacb246434cbb837e60edb2e18c 0370a0f367d2442a98266443bdb9f2eb c77da4b4bde64e80bea16ea8f75fe75a 3ab1a390ffd7482ab092ec248fc1362e" revisions="9b637c07ad73">
  <box class="c91619be28a84e47aa74ebc22023ba36" x="284.8" y="116.3" width="165.5" height="44.4" reading="VOLTARA" id="06240d21bbf84a7e81f697d4194745c4"/>
  <box class="d92ecca66094435f8197f4272f6d82be" x="499.4" y="110.4" width="104.3" height="36.0" reading="DT-310" id="df2e605e43c843d8be265f50a0a68458"/>
  <box class="c77da4b4bde64e80bea16ea8f75fe75a" x="305.8" y="185.3" width="283.0" height="75.6" angle="357.1" reading="68811" id="ddbe0d04d426497a83d078401549bae8"/>
  <box class="90723cacb246434cbb837e60edb2e18c" x="306.8" y="301.8" width="34.1" height="35.0" reading="off" id="9f0a1797a2bf46738223c84af0fcbaac"/>
  <box class="0370a0f367d2442a98266443bdb9f2eb" x="377.1" y="298.4" width="34.4" height="35.1" reading="on" id="e6d0114fd11d42bfb618af1be9c05b2c"/>
  <box class="3ab1a390ffd7482ab092ec248fc1362e" x="322.7" y="363.5" width="257.5" height="70.9" reading="4020938361" id="a45f88fd6fd9498590a7bb3c7dffc330"/>
</labels>
