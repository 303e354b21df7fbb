<?xml version='1.0' encoding='UTF-8'?>
<labels covers="ace171c4a1514acfb62fd7f2758fa997" revisions="522a9547c0ae">
  <box class="ace171c4a1514acfb62fd7f2758fa997" x="292.9" y="261.7" width="287.2" height="47.3" angle="358.9" reading="06481615" id="f17f49006ed54a58b65001b6aac06bcb"/>
</labels>
