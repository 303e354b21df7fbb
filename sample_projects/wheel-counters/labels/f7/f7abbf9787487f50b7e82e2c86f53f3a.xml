<?xml version='1.0' encoding='UTF-8'?>
<labels covers="ace171c4a1514acfb62fd7f2758fa997" revisions="a6a60648c8d9">
  <box class="ace171c4a1514acfb62fd7f2758fa997" x="192.8" y="241.3" width="261.9" height="41.4" angle="17.5" reading="06670355" id="d5d2da372b204e75a62d012520d0518f"/>
</labels>
