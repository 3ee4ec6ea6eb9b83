import { JoinScreen } from '@/components/account/join-screen'

export const metadata = { title: 'Join' }

export default function JoinPage() {
  return <JoinScreen />
}
