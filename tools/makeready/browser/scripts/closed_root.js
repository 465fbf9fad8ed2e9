function () {
  makeready.closedRoots.set(this.host, this);
}
