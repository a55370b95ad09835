<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="problems/sum/solutions/partial/unsigned.py" package="Sum" id="0" tests="5" failures="2" errors="0" skipped="0" time="0.194" timestamp="2027-01-03T01:38:46" hostname="localhost">
    <properties><property name="seed" value="0"/></properties>
    <testcase name="positive/1" classname="problems/sum/solutions/partial/unsigned.py" time="0.042"/>
    <testcase name="positive/2" classname="problems/sum/solutions/partial/unsigned.py" time="0.043"/>
    <testcase name="positive/3" classname="problems/sum/solutions/partial/unsigned.py" time="0.035"/>
    <testcase name="negative/1" classname="problems/sum/solutions/partial/unsigned.py" time="0.036">
      <failure type="RE" message="It exited with code 1.">It exited with code 1.
Cause: AssertionError at problems/sum/solutions/partial/unsigned.py:2, no sign is expected
 2 | assert a &gt; 0, &#39;no sign is expected&#39;

Run it again: judgekit test problems/sum/solutions/partial/unsigned.py -p problems/sum --case negative/1

Input:
-100 -1

Expected:
-101

Output:

Stderr:
Traceback (most recent call last):
  File &quot;problems/sum/solutions/partial/unsigned.py&quot;, line 2, in &lt;module&gt;
    assert a &gt; 0, &#39;no sign is expected&#39;
           ^^^^^
AssertionError: no sign is expected</failure>
    </testcase>
    <testcase name="negative/2" classname="problems/sum/solutions/partial/unsigned.py" time="0.037">
      <failure type="RE" message="It exited with code 1.">It exited with code 1.
Cause: AssertionError at problems/sum/solutions/partial/unsigned.py:2, no sign is expected
 2 | assert a &gt; 0, &#39;no sign is expected&#39;

Run it again: judgekit test problems/sum/solutions/partial/unsigned.py -p problems/sum --case negative/2

Input:
-11 -100

Expected:
-111

Output:

Stderr:
Traceback (most recent call last):
  File &quot;problems/sum/solutions/partial/unsigned.py&quot;, line 2, in &lt;module&gt;
    assert a &gt; 0, &#39;no sign is expected&#39;
           ^^^^^
AssertionError: no sign is expected</failure>
    </testcase>
    <system-out></system-out>
    <system-err/>
  </testsuite>
</testsuites>
