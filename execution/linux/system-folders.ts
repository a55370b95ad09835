/** Every confined program may read these, for its toolchain and libraries. */
export const SYSTEM_FOLDERS: readonly string[] =
  '/usr /bin /sbin /lib /lib32 /lib64 /etc /opt /proc /sys /nix /gnu /snap /home/linuxbrew'.split(' ');
