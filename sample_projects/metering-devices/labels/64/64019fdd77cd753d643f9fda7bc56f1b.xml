<?xml version='1.0' encoding='UTF-8'?>
<labels covers="c91619be28a84e47aa74ebc22023ba36 d92ecca66094435f8197f4272f6d82be 90723cacb246434cbb837e60edb2e18c 0370a0f367d2442a98266443bdb9f2eb c77da4b4bde64e80bea16ea8f75fe75a 3ab1a390ffd7482ab092ec248fc1362e" revisions="57ae37be3fd2">
  <box class="c91619be28a84e47aa74ebc22023ba36" x="295.3" y="140.8" width="151.6" height="35.4" reading="VOLTARA" id="cfe58c5ddd1748e5a64a1b25b4f2aa23"/>
  <box class="d92ecca66094435f8197f4272f6d82be" x="495.4" y="140.1" width="86.9" height="29.2" reading="MX-47" id="69b96944fe264e7c8479a71dc04d6c82"/>
  <box class="c77da4b4bde64e80bea16ea8f75fe75a" x="314.1" y="203.2" width="258.2" height="68.5" angle="358.7" reading="971.9" id="279fe5b9d8f74c149644461e35053b5f"/>
  <box class="90723cacb246434cbb837e60edb2e18c" x="314.3" y="306.0" width="31.2" height="31.1" reading="off" id="4225ccadec5f41efa9e4242658fa9050"/>
  <box class="0370a0f367d2442a98266443bdb9f2eb" x="379.2" y="304.6" width="31.4" height="31.1" reading="on" id="fc0ae349858d4f1faee35c9104cc37ab"/>
  <box class="3ab1a390ffd7482ab092ec248fc1362e" x="328.5" y="367.3" width="235.5" height="59.4" reading="7638238922" id="dabfec682738400c9e97fc8e565603a2"/>
</labels>
