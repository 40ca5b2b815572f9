title: Going to 3-D needs more than swapping the convolutions
by: reviewer
statement: >-
  With every spatial operation in 3-D but the basis left in the plane, the layer's best fit to a 3-D flow has more
  than three times the error that it has with a 3-D basis.
concerns: [volumes]
check: smoothproper.measure.volumes:volume_fit
arms:
  planar: {components: 2}
  spatial: {components: 3}
seeds: 4
holds_if: planar.error > 3 * spatial.error
show: [planar.error, spatial.error, spatial.basis_outputs - planar.basis_outputs]
rationale: >-
  A planar basis must miss one of three equal components, an error of at least 0.58, and threefold is beyond what
  fitting noise could give. The control's flow has no third component.
scope: >-
  This follows almost by construction. The layer is fitted to a known flow, without images. The change needed is small: the basis and its MLPs grow, and
  the rounds are the same.
control:
  with: {flat: true}
  verdict: refuted
only: [full]
