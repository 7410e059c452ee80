#!/bin/sh
# Draws the pictures in this folder: make.sh SCROLLRENDER [PART...]
# The screenshots need the test extra, Chromium, Tiled, Xvfb and xdotool.
set -eu
scrollrender=$1 here=docs/pictures dusk=samples/dusk/dusk.tmx lagoon=samples/lagoon/lagoon.tmx
python=$(dirname "$scrollrender")/python
shift
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

# Down to 256 colours, which halves a diagram's file.
shrink() {
  "$python" -c '
import sys
from PIL import Image
for file in sys.argv[1:]:
    Image.open(file).convert("RGB").quantize(method=Image.MAXCOVERAGE, kmeans=2).save(file, optimize=True)
' "$@"
}

# Dims a map's level and thickens its path, so that it can be read in a table's cell.
embolden() {
  "$python" -c '
import sys
import numpy as np
from PIL import Image, ImageFilter
PINK = (255, 64, 160)
def where(picture, colour, width):
    return Image.fromarray((np.array(picture) == colour).all(2)).convert("L").filter(ImageFilter.MaxFilter(width))
for file in sys.argv[1:]:
    plain = Image.open(file).convert("RGB")
    bold = plain.point(lambda value: value // 2)
    bold.paste(PINK, mask=where(plain, PINK, 7))
    for label in ((255, 214, 64), (255, 255, 255)):
        bold.paste(plain, mask=where(plain, label, 5))
    bold.save(file)
' "$@"
}

# block LANGUAGE N: the tutorial's Nth example in that language.
block() {
  awk -v fence='```'"$1" -v n="$2" '/^```/ { on = $0 == fence && ++seen == n; next } on' docs/tutorial.md
}

# add_object N: makes the tutorial's Nth edit.
add_object() {
  block xml "$1" >"$work/object"
  sed "/<objectgroup/r $work/object" "$level" >"$work/edited"
  mv "$work/edited" "$level"
}

start_tutorial() {
  level=$work/$1/level.tmx
  "$scrollrender" new -q "$work/$1"
}

samples() {
  # The README shows the start of the sample's own script.
  opening=$(sed 's|\.\./|samples/|; s/^track .*/track hero for 3600ms/; /^fade /d' "${dusk%.tmx}.scroll")
  "$scrollrender" render $dusk --view 320x144 --scale 2 --fps 25 -e "$opening" -o $here/dusk.gif

  "$scrollrender" frame $dusk --show-layer scenery --show-layer ground --xray \
    -e 'right 200 speed 1; left 1' --frames 8,200,201 -o "$here/xray-%d.png"
  trail='start 16,240; follow trail speed 2 ease in-out; to camp in 2s ease in-out; wait 2s'
  "$scrollrender" frame $lagoon -e "$trail" --xray --frames 150 -o $here/xray-split.png
  "$scrollrender" budget $lagoon -e "$trail" --plot $here/budget.png >/dev/null || [ $? = 1 ] # It does not fit.

  "$scrollrender" frame $dusk --show-path -o $here/path-map.png
}

# Each is drawn from the script that stands beside it in scripts.md.
scripts() {
  sed -n 's/^| `\([^`]*\)`<br>.*pictures\/\(script-[a-z]*\.[a-z]*\).*/\2 \1/p' docs/scripts.md |
    while read -r file script; do
      case $file in
      *.png) "$scrollrender" frame $lagoon --view 256x192 --show-path -e "$script" -o "$here/$file" ;;
      *.gif) "$scrollrender" render $dusk --view 192x108 --scale 1 --fps 10 -e "$script" -o "$here/$file" ;;
      esac </dev/null
    done
  embolden $here/script-*.png
  shrink $here/script-*.png
}

tutorial() {
  start_tutorial steps
  add_object 1
  "$scrollrender" frame "$level" --whole --markers -o $here/tutorial-place.png
  add_object 2
  "$scrollrender" frame "$level" --preset trailer -e 'start camp; follow flight in 5s' --show-path \
    -o $here/tutorial-route.png
  add_object 3
  "$scrollrender" frame "$level" --at lantern --size 640x360 --sky '#203060 #ff8877' \
    -o $here/tutorial-light.png
  block scroll 1 >"${level%.tmx}.scroll"
  "$scrollrender" frame "$level" --sheet 6 --size 320x180 -o $here/tutorial-sheet.png
  block scroll 2 >"${level%.tmx}.scroll"
  "$scrollrender" render "$level" --size 320x180 --fps 10 --max-size 520kB -o $here/tutorial-trailer.gif
}

screenshots() {
  start_tutorial first
  xvfb-run -a -s '-screen 0 1280x600x24' "$python" $here/screenshots.py tiled "$level" $here/tutorial-tiled.png
  for n in 1 2 3; do add_object $n; done
  block scroll 1 >"${level%.tmx}.scroll"
  "$python" $here/screenshots.py preview "$level" $here/tutorial-preview.png 100
  "$python" $here/screenshots.py preview samples/trailer.scroll $here/preview.png 117
  shrink $here/tutorial-tiled.png $here/preview.png
}

for part in ${*:-samples scripts tutorial screenshots}; do "$part"; done
