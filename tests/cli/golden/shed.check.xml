<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="plumb" tests="8" failures="3" errors="0">
  <testsuite name="shed.json" tests="8" failures="3" errors="0" skipped="5" file="shed.json">
    <testcase classname="shed.json" name="collision rack, roof [5e2c5e3247e27d32]">
      <failure message="rack is 30 cm inside roof">shed.json:16:5: error[collision] rack is 30 cm inside roof</failure>
    </testcase>
    <testcase classname="shed.json" name="collision bench, chest [d43b2598befb6b24]">
      <failure message="chest is 25 cm inside Work bench (bench)">shed.json:11:5: error[collision] chest is 25 cm inside Work bench (bench)</failure>
    </testcase>
    <testcase classname="shed.json" name="floating lamp [70d06646df7087c9]">
      <failure message="lamp floats 25 cm above Work bench (bench); lower it 25 cm">shed.json:12:5: error[floating] lamp floats 25 cm above Work bench (bench); lower it 25 cm</failure>
    </testcase>
    <testcase classname="shed.json" name="wall-fit rack [c5bd97d11f608744]">
      <skipped message="rack reaches 30 cm past the top of north; move it 35 cm down">shed.json:16:5: warning[wall-fit] rack reaches 30 cm past the top of north; move it 35 cm down</skipped>
    </testcase>
    <testcase classname="shed.json" name="wall-overlap north, stub [1ccfc524958c98a5]">
      <skipped message="north and stub run inside each other for 50 cm">shed.json:8:5: warning[wall-overlap] north and stub run inside each other for 50 cm</skipped>
    </testcase>
    <testcase classname="shed.json" name="door-blocked door, sack [4cb846ebf3717522]">
      <skipped message="sack stands 25 cm inside the space that door needs">shed.json:13:5: warning[door-blocked] sack stands 25 cm inside the space that door needs</skipped>
    </testcase>
    <testcase classname="shed.json" name="data sack [24674289cf4ce48b]">
      <skipped message="sack has an unknown key &quot;magrin&quot; (did you mean &quot;margin&quot;?)">shed.json:13:5: warning[data] sack has an unknown key &quot;magrin&quot; (did you mean &quot;margin&quot;?)</skipped>
    </testcase>
    <testcase classname="shed.json" name="graze tin, tyre [6cbf2afb78b6e7fb]">
      <skipped message="tin grazes tyre by 5 cm, which is within the margin">shed.json:15:5: info[graze] tin grazes tyre by 5 cm, which is within the margin</skipped>
    </testcase>
    <system-out>3 errors, 4 warnings, 1 info in 1 scene (7 items, 2 walls, 1 slab, 1 ceiling, 1 door); 12 objects judged</system-out>
  </testsuite>
</testsuites>
