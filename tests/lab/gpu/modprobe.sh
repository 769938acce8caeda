#!/bin/sh -e
# Loads nothing: it makes the sysfs entries and device nodes that a real module would.
cards() { grep -l "$1" /sys/bus/pci/devices/*/vendor | sed 's/vendor$/class/' | xargs -r grep -l 0x03 | wc -l; }
node() { [ -e "$1" ] || { mknod -m "$2" "$1" c 1 3; chgrp "$3" "$1"; }; }
case "$*" in
nvidia)
  [ ! -d /sys/module/nouveau ] && [ "$(cards 0x10de)" -gt 0 ] || exit 1
  [ ! -d /sys/module/nvidia ] || exit 0
  file=$(find "/lib/modules/$(cat /run/standin/kernel)" -name 'nvidia*.ko*' | head -1)
  version=$(modinfo -F version "$file" 2>/dev/null || cat "$file")
  mkdir /sys/module/nvidia && echo "$version" > /sys/module/nvidia/version
  node /dev/nvidiactl 666 root
  for n in $(seq "$(cards 0x10de)"); do
    node /dev/nvidia$((n - 1)) 666 root
    /usr/local/lib/standin-smi fresh "$n"
  done ;;
nvidia-uvm)
  [ -d /sys/module/nvidia ] && mkdir -p /sys/module/nvidia_uvm && node /dev/nvidia-uvm 666 root ;;
ib_umad)
  find "/lib/modules/$(cat /run/standin/kernel)" -name 'ib_umad.ko*' | grep -q . && mkdir -p /sys/module/ib_umad ;;
amdgpu)
  [ "$(cards 0x1002)" -gt 0 ] || exit 1
  mkdir -p /sys/module/amdgpu /dev/dri && node /dev/kfd 660 render
  for n in $(seq "$(cards 0x1002)"); do
    node /dev/dri/renderD$((127 + n)) 660 render
    ln -sfn ../../drivers/amdgpu "/sys/bus/pci/devices/0000:0$n:00.0/driver"
    partition=/sys/bus/pci/devices/0000:0$n:00.0/current_compute_partition
    [ ! -e "$partition" ] || [ -d /sys/module/amdgpu/parameters ] || echo SPX > "$partition"
  done
  [ ! -d /sys/module/amdgpu/parameters ] || exit 0
  cat /etc/modprobe.d/*.conf 2>/dev/null | sed -n 's/^options \(amdgpu\|ttm\) \(.*\)=/\1 \2 /p' |
    { echo amdgpu noretry -1; echo ttm pages_limit 1000; cat; } | while read -r module name value; do
      mkdir -p "/sys/module/$module/parameters" && echo "$value" > "/sys/module/$module/parameters/$name"
    done ;;
"-r amdgpu")
  rm -rf /sys/module/amdgpu ;;
"-r nvidia")
  [ ! -e /run/standin/holder ] || { echo "modprobe: FATAL: Module nvidia is in use." >&2; exit 1; }
  rm -rf /sys/module/nvidia /sys/module/nvidia_uvm /dev/nvidia* /run/standin/card* ;;
esac
