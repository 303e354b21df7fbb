<?xml version='1.0' encoding='UTF-8'?>
<labels covers="3bb5bd7a344d442db0667fa2818ae1a7" revisions="8f936173b4a8">
  <box class="3bb5bd7a344d442db0667fa2818ae1a7" x="199.6" y="47.2" width="540.1" height="533.3" reading="2.62" id="bc10981617014f13819e751ac5cb9a47"/>
</labels>
