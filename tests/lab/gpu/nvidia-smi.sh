#!/bin/sh
# Changes what the stand-in NVML reads, as an A100 would have it. `fresh N` is the lab's own: a card as its driver starts it.
set_to() { echo "$*" >> "/run/standin/card$card"; }
get() { sed -n "s/^$1 //p" "/run/standin/card$card" | tail -1; }
refuse() { echo "$2"; exit "$1"; }
has_job() { [ "$card" = 1 ] && [ -e /run/standin/holder ]; }
is_open() { has_job || systemctl -q is-active nvidia-persistenced; }
fresh() {
  mig=$(cat "/srv/standin/mig$card" 2>/dev/null || echo 0)  # an A100 keeps its mode, and no instance
  echo "minor $((card - 1))
watts 400 least_watts 100 most_watts 400 mode 0 clock 210 least_clock 210 most_clock 1410
degrees 40 slowdown 89 throttle 1 uncorrected 0 corrected 0 recovery 0
mig $mig
next_mig $mig" > "/run/standin/card$card"
}
[ "$1" != fresh ] || { card=$2; fresh; exit; }
echo "$*" >> /run/standin/smi.log
card=$(echo "$*" | sed -n 's/.*-i 0000:0\([1-9]\):00.0.*/\1/p')
[ -n "$card" ] || exec echo 'a stand-in'
[ -e "/run/standin/card$card" ] || refuse 9 "NVIDIA-SMI has failed because it couldn't communicate with the NVIDIA driver."
case "$*" in
*" -pl "*)
  [ "$4" -ge 100 ] && [ "$4" -le 400 ] || refuse 2 "Provided power limit $4 W is not a valid power limit"
  set_to watts "$4" ;;
*" -lgc "*) set_to clock "${4%,*}" ;;
*" -rgc") set_to clock 210 ;;
*" -c DEFAULT") set_to mode 0 ;;
*" -c PROHIBITED") set_to mode 2 ;;
*" -c EXCLUSIVE_PROCESS") set_to mode 3 ;;
*" -pm 1") ;;
*mig.mode.current,mig.mode.pending*) echo "$(get mig), $(get next_mig)" | sed 's/0/Disabled/g; s/1/Enabled/g' ;;
*" -mig "[01])
  echo "$4" > "/srv/standin/mig$card"
  set_to next_mig "$4"
  [ "$4" != "$(get mig)" ] || exit 0
  if is_open || [ -e /srv/standin/guest ]; then refuse 0 "Warning: MIG mode is in pending enable state: In use by another client"; fi
  set_to mig "$4" ;;
*" -lgi") get instances | grep -v '^!' | tr , '\n' | sed 's/.*/|   0  MIG &  |/' | grep . || refuse 6 "No GPU instances found: Not Found" ;;
*" -dci" | *" -dgi")
  get instances | grep -q g || refuse 6 "No GPU instances found: Not Found"
  ! has_job || refuse 19 "Unable to destroy GPU instance: In use by another client"
  [ "$4" = -dci ] || set_to instances '!3' ;;
*" -cgi "*)
  [ "$(get mig)" = 1 ] || refuse 6 "No MIG-enabled devices found."
  ! get instances | grep -q g || refuse 23 "Unable to create a GPU instance: Insufficient Resources"
  ! echo "$5" | tr , '\n' | grep -qvx -e 1g.5gb -e 2g.10gb -e '[34]g.20gb' -e 7g.40gb || refuse 2 "Unable to create a GPU instance: Invalid Argument"
  set_to instances "$5" ;;
"--gpu-reset "*)
  ! is_open || refuse 255 "The following GPUs could not be reset: GPU 00000000:0$card:00.0: In use by another client"
  [ ! -e /srv/standin/guest ] || refuse 3 "The following GPUs could not be reset: GPU 00000000:0$card:00.0: Not Supported"
  fresh ;;
*) refuse 2 "ERROR: Option $* is not recognized." ;;
esac
