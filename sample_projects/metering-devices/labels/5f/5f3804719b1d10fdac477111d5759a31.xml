<?xml version='1.0' encoding='UTF-8'?>
<labels covers="c91619be28a84e47aa74ebc22023ba36 d92ecca66094435f8197f4272f6d82be 90723cacb246434cbb837e60edb2e18c 0370a0f367d2442a98266443bdb9f2eb c77da4b4bde64e80bea16ea8f75fe75a 3ab1a390ffd7482ab092ec248fc1362e" revisions="3986ff1dd1c7">
  <box class="c91619be28a84e47aa74ebc22023ba36" x="268.8" y="118.3" width="127.7" height="37.5" reading="Kelmet" id="b65993412f5944d98315b522f416e25b"/>
  <box class="d92ecca66094435f8197f4272f6d82be" x="467.8" y="120.0" width="110.4" height="32.4" reading="DS-862" id="dde9e57ca596430d9ebeae89a5cd579a"/>
  <box class="c77da4b4bde64e80bea16ea8f75fe75a" x="265.7" y="190.7" width="291.1" height="79.0" angle="0.1" reading="655490" id="07dcc8ad400a4967866c1ca3cb0c444d"/>
  <box class="90723cacb246434cbb837e60edb2e18c" x="263.7" y="305.4" width="34.9" height="34.9" reading="on" id="7dce3fe60ac94260b5f61c80abf330c9"/>
  <box class="0370a0f367d2442a98266443bdb9f2eb" x="335.7" y="305.9" width="35.1" height="35.0" reading="on" id="4bc011e2f9d64f4896bbb8410be02eb8"/>
  <box class="3ab1a390ffd7482ab092ec248fc1362e" x="276.7" y="380.3" width="263.3" height="65.5" reading="3185241119" id="d1e234509fb2458ca0ed402e945d5b7d"/>
</labels>
