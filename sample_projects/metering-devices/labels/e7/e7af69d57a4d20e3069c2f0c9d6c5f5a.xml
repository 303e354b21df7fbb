<?xml version='1.0' encoding='UTF-8'?>
<labels covers="c91619be28a84e47aa74ebc22023ba36 d92ecca66094435f8197f4272f6d82be 90723cacb246434cbb837e60edb2e18c 0370a0f367d2442a98266443bdb9f2eb c77da4b4bde64e80bea16ea8f75fe75a 3ab1a390ffd7482ab092ec248fc1362e" revisions="3f3d0ec12dc8">
  <box class="c91619be28a84e47aa74ebc22023ba36" x="252.3" y="99.7" width="151.7" height="42.7" reading="NORDAMP" id="f140ad88c2be4bb49c24726d20908c35"/>
  <box class="d92ecca66094435f8197f4272f6d82be" x="461.1" y="93.8" width="109.0" height="35.5" reading="DS-862" id="cd88b8747e254fcbbee705f4372ae3df"/>
  <box class="c77da4b4bde64e80bea16ea8f75fe75a" x="263.9" y="167.9" width="289.5" height="75.8" angle="357.4" reading="119.793" id="9efe44eb6bf045d1b2aeba32f4092fb2"/>
  <box class="90723cacb246434cbb837e60edb2e18c" x="263.2" y="284.4" width="34.4" height="35.2" reading="on" id="b71b75653d7841289089cb5e98446a71"/>
  <box class="0370a0f367d2442a98266443bdb9f2eb" x="335.4" y="281.4" width="34.9" height="35.3" reading="off" id="5e1c7b5dbbc343d183cac79bd848f706"/>
  <box class="3ab1a390ffd7482ab092ec248fc1362e" x="278.2" y="348.4" width="265.3" height="70.7" reading="5120588437" id="a5ee3d2df3ec4bd0ac4790bcb99cbfd0"/>
</labels>
