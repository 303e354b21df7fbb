<?xml version='1.0' encoding='UTF-8'?>
<labels covers="c91619be28a84e47aa74ebc22023ba36 d92ecca66094435f8197f4272f6d82be 90723cacb246434cbb837e60edb2e18c 0370a0f367d2442a98266443bdb9f2eb c77da4b4bde64e80bea16ea8f75fe75a 3ab1a390ffd7482ab092ec248fc1362e" revisions="7c7eae5e9b79">
  <box class="c91619be28a84e47aa74ebc22023ba36" x="240.4" y="115.6" width="121.4" height="36.9" reading="Kelmet" id="d12cbb26f0bd4b55beb31606986668ad"/>
  <box class="d92ecca66094435f8197f4272f6d82be" x="431.1" y="115.3" width="101.5" height="31.7" reading="DT-310" id="c6f8eaad573c440b9d8ba9525d08d2a8"/>
  <box class="c77da4b4bde64e80bea16ea8f75fe75a" x="238.5" y="183.4" width="277.0" height="74.7" angle="359.3" reading="15.1" id="19a10bf1604c4fe08477b2e16650d953"/>
  <box class="90723cacb246434cbb837e60edb2e18c" x="237.7" y="294.2" width="33.0" height="33.2" reading="off" id="4642ac45fdae4ade9f4424646f331db2"/>
  <box class="0370a0f367d2442a98266443bdb9f2eb" x="306.7" y="293.6" width="33.1" height="33.3" reading="off" id="e5e5a1c6ad264cbb978e60a572cf59b8"/>
  <box class="3ab1a390ffd7482ab092ec248fc1362e" x="251.5" y="364.1" width="250.5" height="59.8" reading="6701686005" id="b7722900f6c44b17a3dd0c01f8bbed5d"/>
</labels>
