<?xml version='1.0' encoding='UTF-8'?>
<labels covers="ace171c4a1514acfb62fd7f2758fa997" revisions="aa1768e0636f">
  <box class="ace171c4a1514acfb62fd7f2758fa997" x="297.3" y="251.4" width="263.2" height="43.1" angle="15.9" reading="86101546" id="a1c529b8372843f3a7649f459b51a643"/>
</labels>
