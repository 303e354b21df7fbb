<?xml version='1.0' encoding='UTF-8'?>
<labels covers="ace171c4a1514acfb62fd7f2758fa997" revisions="4a67cb04ffd0">
  <box class="ace171c4a1514acfb62fd7f2758fa997" x="248.1" y="270.8" width="251.1" height="39.6" angle="346.7" reading="00092429" id="d67f5d9bf220441caf171dda9131783d"/>
</labels>
