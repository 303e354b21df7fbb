<?xml version='1.0' encoding='UTF-8'?>
<labels covers="ace171c4a1514acfb62fd7f2758fa997" revisions="ca3e7e86e93d">
  <box class="ace171c4a1514acfb62fd7f2758fa997" x="194.9" y="266.8" width="274.9" height="46.9" angle="359.3" reading="58892399" id="90843e4b4e23450ea9596145a9300b14"/>
</labels>
