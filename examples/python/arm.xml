<!-- A three-joint arm on a table. A spring pulls its tip to the target, which mujoco_arm.py moves. -->
<mujoco model="arm">
  <option timestep="0.004" integrator="implicitfast"/>
  <visual>
    <global offwidth="1024" offheight="1024"/>
    <quality shadowsize="1024" offsamples="0"/>
    <headlight ambient="0.45 0.45 0.45" diffuse="0.2 0.2 0.2" specular="0 0 0"/>
  </visual>
  <asset>
    <texture type="skybox" builtin="gradient" rgb1="0.35 0.5 0.7" rgb2="0.08 0.1 0.14" width="64" height="384"/>
    <texture name="tiles" type="2d" builtin="checker" rgb1="0.3 0.33 0.38" rgb2="0.4 0.43 0.48" width="64" height="64"/>
    <material name="floor" texture="tiles" texrepeat="8 8"/>
  </asset>
  <default>
    <joint damping="2"/>
    <default class="link"><geom type="capsule" rgba="0.95 0.5 0.1 1" contype="0" conaffinity="0"/></default>
  </default>
  <worldbody>
    <light pos="0.6 0.2 3" dir="-0.2 0.2 -1" diffuse="0.6 0.6 0.6"/>
    <geom type="plane" size="4 4 0.1" material="floor"/>
    <geom name="table" type="box" pos="0 1 0.55" size="0.6 0.45 0.55" rgba="0.75 0.72 0.66 1"/>
    <body pos="0 1.25 1.1" gravcomp="1" childclass="link">
      <joint name="waist" axis="0 0 1"/>
      <geom type="cylinder" fromto="0 0 0 0 0 0.15" size="0.07" rgba="0.2 0.22 0.26 1"/>
      <body pos="0 0 0.15" gravcomp="1">
        <joint name="shoulder" axis="1 0 0"/>
        <geom fromto="0 0 0 0 -0.1 0.35" size="0.04"/>
        <body pos="0 -0.1 0.35" gravcomp="1">
          <joint name="elbow" axis="1 0 0"/>
          <geom fromto="0 0 0 0.1 -0.35 -0.2" size="0.03"/>
          <geom name="tip" type="sphere" pos="0.1 -0.35 -0.2" size="0.04" rgba="0.2 0.22 0.26 1" contype="1" conaffinity="1"/>
          <site name="tip" pos="0.1 -0.35 -0.2"/>
        </body>
      </body>
    </body>
    <body pos="-0.2 0.8 1.15">
      <freejoint/>
      <geom type="box" size="0.05 0.05 0.05" rgba="0.2 0.55 0.9 1" mass="0.2"/>
    </body>
    <body mocap="true" pos="0.1 0.8 1.4">
      <site name="target" size="0.05" rgba="0.2 0.9 0.4 0.35"/>
    </body>
  </worldbody>
  <tendon>
    <spatial stiffness="300" springlength="0" width="0.002"><site site="tip"/><site site="target"/></spatial>
  </tendon>
</mujoco>
