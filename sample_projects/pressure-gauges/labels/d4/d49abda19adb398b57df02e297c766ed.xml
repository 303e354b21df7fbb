<?xml version='1.0' encoding='UTF-8'?>
<labels covers="3bb5bd7a344d442db0667fa2818ae1a7" revisions="48bee83a2395">
  <box class="3bb5bd7a344d442db0667fa2818ae1a7" x="115.6" y="31.8" width="533.6" height="534.2" reading="9.21" id="01bd79af6cd54ffe857cd0e2355e4d26"/>
</labels>
