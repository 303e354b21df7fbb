<?xml version='1.0' encoding='UTF-8'?>
<labels covers="ace171c4a1514acfb62fd7f2758fa997" revisions="fd67786a9e97">
  <box class="ace171c4a1514acfb62fd7f2758fa997" x="249.5" y="261.9" width="317.0" height="53.9" angle="350.4" reading="00335600" id="29de061d889c423e997343c5cc61d4f6"/>
</labels>
