<?xml version='1.0' encoding='UTF-8'?>
<labels covers="ace171c4a1514acfb62fd7f2758fa997" revisions="a21d9eb03ad8">
  <box class="ace171c4a1514acfb62fd7f2758fa997" x="203.5" y="324.3" width="273.2" height="43.0" angle="255.3" reading="00081496" id="cf4fbf2da0c04873baeb68fa60e917ce"/>
</labels>
