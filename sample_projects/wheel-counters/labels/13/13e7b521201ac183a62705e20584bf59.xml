<?xml version='1.0' encoding='UTF-8'?>
<labels covers="ace171c4a1514acfb62fd7f2758fa997" revisions="b8c2234db3e4">
  <box class="ace171c4a1514acfb62fd7f2758fa997" x="190.4" y="346.9" width="263.0" height="43.9" angle="225.6" reading="05067726" id="a2e37c3b601f4e5a9c9789001c110733"/>
</labels>
