<?xml version='1.0' encoding='UTF-8'?>
<labels covers="ace171c4a1514acfb62fd7f2758fa997" revisions="2643978ec959">
  <box class="ace171c4a1514acfb62fd7f2758fa997" x="215.0" y="261.2" width="309.2" height="47.0" angle="352.9" reading="00954699" id="631feb1094c74850bf0d43d27f897bf7"/>
</labels>
