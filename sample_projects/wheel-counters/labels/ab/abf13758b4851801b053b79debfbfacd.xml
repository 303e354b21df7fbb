<?xml version='1.0' encoding='UTF-8'?>
<labels covers="ace171c4a1514acfb62fd7f2758fa997" revisions="bad0719e7fc1">
  <box class="ace171c4a1514acfb62fd7f2758fa997" x="321.2" y="310.1" width="261.8" height="46.7" angle="128.3" reading="00077700" id="4dbbadc4984b4a53aa46005a91e5c4be"/>
</labels>
