<?xml version='1.0' encoding='UTF-8'?>
<labels covers="c91619be28a84e47aa74ebc22023ba36 d92ecca66094435f8197f4272f6d82be 90723cacb246434cbb837e60edb2e18c 0370a0f367d2442a98266443bdb9f2eb c77da4b4bde64e80bea16ea8f75fe75a 3ab1a390ffd7482ab092ec248fc1362e" revisions="3b8ffa76cc81">
  <box class="c91619be28a84e47aa74ebc22023ba36" x="189.5" y="144.2" width="153.0" height="35.4" reading="VOLTARA" id="581dc9205911433ba0c4604826476e85"/>
  <box class="d92ecca66094435f8197f4272f6d82be" x="392.7" y="144.2" width="89.0" height="29.8" reading="MX-47" id="aa4cdd647ccf46a582a6efbea793ce18"/>
  <box class="c77da4b4bde64e80bea16ea8f75fe75a" x="206.1" y="208.4" width="262.8" height="70.8" angle="359.4" reading="816602" id="be653d8402384393bf11d742a1a6246e"/>
  <box class="90723cacb246434cbb837e60edb2e18c" x="204.8" y="313.3" width="31.4" height="31.3" reading="on" id="fd7f7d11ea4041f8ac612a42c21da360"/>
  <box class="0370a0f367d2442a98266443bdb9f2eb" x="270.1" y="312.9" width="31.5" height="31.5" reading="on" id="debf78c9e3cb48cd92032feae098a15e"/>
  <box class="3ab1a390ffd7482ab092ec248fc1362e" x="217.2" y="380.6" width="238.6" height="56.4" reading="0992874599" id="c8212ef61255433a988cc8d7ec4572e3"/>
</labels>
