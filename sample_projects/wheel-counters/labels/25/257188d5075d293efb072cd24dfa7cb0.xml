<?xml version='1.0' encoding='UTF-8'?>
<labels covers="ace171c4a1514acfb62fd7f2758fa997" revisions="e227ff84e9b8">
  <box class="ace171c4a1514acfb62fd7f2758fa997" x="299.2" y="262.8" width="258.9" height="44.4" angle="344.8" reading="00531611" id="9ffe831a83694b59ae06d7ee43038a66"/>
</labels>
