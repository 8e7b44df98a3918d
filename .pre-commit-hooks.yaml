- id: reconcilelint
  name: reconcilelint
  description: Find lost requeues and retries in Kubernetes controllers.
  entry: reconcilelint
  language: golang
  # A new version of a dependency can bring a new requeue.
  files: (\.go|(^|/)(go\.mod|\.reconcilelint[^/]*))$
  # A changed helper can break a caller in a file that has not changed,
  # so one process checks every module in the repository.
  pass_filenames: false
  require_serial: true
